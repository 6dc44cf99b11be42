//! The `provider "kubernetes"` block.

use tfsmith_plugin::{Attribute, Block, Result, Type, Value};

const TEXTS: Type = Type::List(&Type::String);

const fn text(name: &'static str, description: &'static str) -> Attribute {
    Attribute::new(name, Type::String).describe(description)
}

pub(crate) const ATTRIBUTES: Block = &[
    text("host", "The API server's address. Or `KUBE_HOST`."),
    text("username", "For basic authentication. Or `KUBE_USER`."),
    text("password", "For basic authentication. Or `KUBE_PASSWORD`."),
    text("token", "A bearer token. Or `KUBE_TOKEN`."),
    text(
        "client_certificate",
        "The client's certificate, as PEM text. Or `KUBE_CLIENT_CERT_DATA`.",
    ),
    text(
        "client_key",
        "That certificate's key, as PEM text. Or `KUBE_CLIENT_KEY_DATA`.",
    ),
    text(
        "cluster_ca_certificate",
        "The authorities to trust, as PEM text. Or `KUBE_CLUSTER_CA_CERT_DATA`.",
    ),
    text(
        "tls_server_name",
        "The name to expect in the server's certificate. Or `KUBE_TLS_SERVER_NAME`.",
    ),
    Attribute::new("insecure", Type::Bool)
        .describe("Accept any certificate from the server. Or `KUBE_INSECURE`."),
    text(
        "proxy_url",
        "An `http`, `https` or `socks5` proxy. Or `KUBE_PROXY_URL`.",
    ),
    text("config_path", "A kubeconfig file. Or `KUBE_CONFIG_PATH`.")
        .conflicts_with(&["config_paths"]),
    Attribute::new("config_paths", TEXTS)
        .describe("Kubeconfig files to merge, of which the first wins. Or `KUBE_CONFIG_PATHS`."),
    text(
        "config_context",
        "The context to use in place of the current one. Or `KUBE_CTX`.",
    ),
    text(
        "config_context_auth_info",
        "The user to use in place of the context's. Or `KUBE_CTX_AUTH_INFO`.",
    ),
    text(
        "config_context_cluster",
        "The cluster to use in place of the context's. Or `KUBE_CTX_CLUSTER`.",
    ),
    Attribute::new("exec", Type::BlockList(EXEC))
        .max_items(1)
        .describe("A program that prints credentials."),
    Attribute::new("experiments", Type::BlockList(EXPERIMENTS))
        .max_items(1)
        .describe("Has no effect."),
    Attribute::new("ignore_annotations", TEXTS)
        .validate(&[is_pattern])
        .describe("Regular expressions for the keys of annotations that others manage."),
    Attribute::new("ignore_labels", TEXTS)
        .validate(&[is_pattern])
        .describe("Regular expressions for the keys of labels that others manage."),
];

const EXEC: Block = &[
    text(
        "api_version",
        "The version of `ExecCredential` that it prints.",
    )
    .required(),
    text("command", "The program.").required(),
    Attribute::new("args", TEXTS).describe("Its arguments."),
    Attribute::new("env", Type::Map(&Type::String))
        .describe("Variables to add to its environment."),
];

const EXPERIMENTS: Block = &[Attribute::new("manifest_resource", Type::Bool)
    .describe("Has no effect.")
    .deprecated("This setting has no effect, so remove it.")];

fn is_pattern(value: &Value) -> Result<()> {
    tfsmith_rest::regex(value.as_str()).map(drop)
}
