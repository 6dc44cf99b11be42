//! From a real server's own document to a live test of it, with no override of a resource.

use serde_json::json;

use super::each;
use crate::support::{Project, Run, Server, gitea, vault};

#[test]
fn on_gitea() {
    let (server, token) = gitea();
    server.write("POST", "orgs", &json!({"username": "millers"}));
    server.write("POST", "orgs/millers/repos", &json!({"name": "flour"}));
    let trial = Trial {
        name: "gitea",
        document: server.download(&server.api.endpoint.replace("api/v1", "swagger.v1.json")),
        authentication: "{type: api_key, header: Authorization, prefix: 'token '}",
        credential: ("GITEA_API_KEY", &token),
        tested: &[
            "AdminUser",
            "ApplicationOauth2",
            "OrganizationLabel",
            "OrganizationVariable",
            "RepositoryIssueComment",
            "RepositoryLabel",
            "TeamMember",
        ],
        needed: &["Organization", "OrgRepository", "RepositoryIssue", "Team"],
        lists: &[
            "admin/users",
            "admin/orgs",
            "repos/search",
            "repos/issues/search?state=all",
            "orgs/millers/members",
            "orgs/millers/labels",
            "orgs/millers/actions/variables",
            "repos/millers/flour/labels",
            "user/applications/oauth2",
        ],
    };
    let project = trial.passes(&server);

    // Gitea passes over a field that it does not know.
    let plant = "resources:\n  OrganizationLabel:\n    fields:\n      description: {api_name: descripton}\n";
    let overrides = "overrides/gitea/terraform.yaml";
    project.write(overrides, project.read(overrides) + plant);
    let run = trial.live(&server, &project, &["OrganizationLabel"]);
    let reason = &each(run.exits(1), "reason")["gitea_organization_label"];
    assert!(
        reason
            .as_str()
            .unwrap()
            .ends_with("description:\n            api_name: description"),
        "{run}"
    );
}

#[test]
fn on_vault() {
    let (server, token) = vault();
    server.write(
        "POST",
        "identity/entity/name/miller",
        &json!({"policies": ["mill"]}),
    );
    let trial = Trial {
        name: "vault",
        document: server.download(&server.url("sys/internal/specs/openapi")),
        authentication: "{type: bearer}",
        credential: ("VAULT_TOKEN", &token),
        tested: &[
            "IdentityEntity",
            "IdentityOidc",
            "OidcAssignment",
            "OidcProvider",
            "OidcRole",
            "OidcScope",
        ],
        needed: &["IdentityGroup"],
        lists: &[
            "identity/entity/name/miller",
            "identity/entity/name?list=true",
            "identity/group/name?list=true",
            "identity/oidc/key?list=true",
            "identity/oidc/assignment?list=true",
            "identity/oidc/provider?list=true",
            "identity/oidc/role?list=true",
            "identity/oidc/scope?list=true",
        ],
    };
    let project = trial.passes(&server);

    // Vault's document does not say that a group keeps its type.
    let run = trial.live(&server, &project, &["IdentityGroup"]);
    let reason = &each(run.exits(1), "reason")["vault_identity_group"];
    assert!(
        reason
            .as_str()
            .unwrap()
            .ends_with("type:\n            immutable: true"),
        "{run}"
    );
}

struct Trial<'a> {
    name: &'a str,
    document: String,
    /// Neither document says how to send a token.
    authentication: &'a str,
    credential: (&'a str, &'a str),
    tested: &'a [&'a str],
    /// Further types to import, whose objects those need.
    needed: &'a [&'a str],
    /// The paths that show what the server holds.
    lists: &'a [&'a str],
}

impl Trial<'_> {
    fn passes(&self, server: &Server) -> Project {
        let (name, project) = (self.name, Project::with(&[("api.json", &self.document)]));
        let mut init = project.command(&["init", ".", "--name", name, "--from", "api.json"]);
        Run::of(init.args(flags(self.tested)).args(flags(self.needed))).succeeds();
        let overrides = format!("product:\n  authentication: {}\n", self.authentication);
        project.write(&format!("overrides/{name}/terraform.yaml"), overrides);

        let run = self.live(server, &project, self.tested);
        let results = each(run.succeeds(), "result");
        let results = Vec::from_iter(results.as_object().unwrap().values());
        assert_eq!(results, vec!["passed"; self.tested.len()], "{run}");
        project
    }

    /// However it ends, the server holds what it held before.
    fn live(&self, server: &Server, project: &Project, types: &[&str]) -> Run {
        let held = || Vec::from_iter(self.lists.iter().map(|path| server.get(path)));
        let before = held();
        let mut live = project.command(&["test", "--live", "--yes", "--format=json"]);
        live.args(flags(types))
            .env(self.credential.0, self.credential.1);
        let run = Run::of(live.env(
            format!("{}_ENDPOINT", self.name.to_uppercase()),
            &server.api.endpoint,
        ));
        for ((path, before), after) in self.lists.iter().zip(before).zip(held()) {
            assert_eq!(after, before, "{path}\n{run}");
        }
        run
    }
}

fn flags(types: &[&str]) -> impl Iterator<Item = String> {
    types.iter().map(|own| format!("--resource={own}"))
}
