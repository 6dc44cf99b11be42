/* Copied by tfsmith. Edit overrides/sql/hooks/instance_plan.rs instead. */ //! Which changes to an instance are none, and which replace it.

use tfsmith_google::hooks::parse_time;
use tfsmith_rest::hook::prelude::*;

pub(super) const PRIMARY: &str = "CLOUD_SQL_INSTANCE";
pub(super) const REPLICA: &str = "READ_REPLICA_INSTANCE";

/// A disk cannot shrink. One that grows by itself may be larger than configured.
#[hook]
pub fn plan_disk_size(_client: &Client, plan: &mut Plan) -> Result<()> {
    let size = "settings.0.disk_size";
    if plan.get(size).as_int() >= plan.prior(size).as_int() {
        return Ok(());
    }
    if *plan.get("settings.0.disk_autoresize") == Value::Bool(false) {
        plan.force_replace(size);
        return Ok(());
    }
    plan.keep_prior(size)
}

/// An instance gets another primary only by a switchover, and loses it only by a promotion.
#[hook]
pub fn plan_role(_client: &Client, plan: &mut Plan) -> Result<()> {
    if !follows_switchover(plan.prior(""), plan.get("")) {
        let (primary, cascadable) = (
            "master_instance_name",
            "replica_configuration.0.cascadable_replica",
        );
        if plan.get(primary).is_known() && plan.has_change(primary) {
            plan.force_replace(primary);
        }
        if plan.has_known_change(cascadable) && is_in_known_block(plan, cascadable) {
            plan.force_replace(cascadable);
        }
    }
    if plan.prior("instance_type").as_str() == REPLICA
        && plan.get("instance_type").as_str() == PRIMARY
    {
        ensure!(
            plan.config("master_instance_name").is_null()
                && plan.config("replica_configuration").is_empty(),
            "to promote a replica, remove its master_instance_name and its replica_configuration"
        );
        plan.set("master_instance_name", Value::Unknown)?;
        plan.set("replica_configuration", Value::Null)?;
    }
    Ok(())
}

/// A `dynamic` block that is not known yet is no reason to replace a database.
fn is_in_known_block(plan: &Plan, path: &str) -> bool {
    (path.rsplit_once('.')).is_none_or(|(block, _)| !plan.get(block).is_unknown())
}

/// Whether a primary is to be the replica of what was its own replica.
fn follows_switchover(old: &Value, new: &Value) -> bool {
    let primary = new.at("master_instance_name");
    let lists_it = |instance: &Value| instance.at("replica_names").items().contains(primary);
    let can_follow = !new.at("database_version").as_str().starts_with("SQLSERVER")
        || new
            .at("replica_configuration.0.cascadable_replica")
            .as_bool();
    (
        old.at("instance_type").as_str(),
        new.at("instance_type").as_str(),
    ) == (PRIMARY, REPLICA)
        && !new.at("replica_configuration").is_empty()
        && lists_it(old)
        && !lists_it(new)
        && can_follow
}

/// The API can turn these on, and never off.
#[hook]
pub fn replace_for_lasting_settings(_client: &Client, plan: &mut Plan) -> Result<()> {
    for path in [
        "settings.0.ip_configuration.0.private_network",
        "settings.0.auto_upgrade_enabled",
    ] {
        if !plan.prior(path).is_empty()
            && plan.get(path).is_empty()
            && is_in_known_block(plan, path)
        {
            plan.force_replace(path);
        }
    }
    Ok(())
}

/// MySQL recovers to a point in time by another setting.
#[hook]
pub fn refuse_unsupported_recovery(_client: &Client, plan: &mut Plan) -> Result<()> {
    let version = plan.get("database_version");
    let is_supported = ["POSTGRES", "SQLSERVER"]
        .iter()
        .any(|own| version.as_str().contains(own));
    let is_wanted = plan.get("settings.0.backup_configuration.0.point_in_time_recovery_enabled");
    ensure!(
        !is_wanted.as_bool() || is_supported || !version.is_known(),
        "point_in_time_recovery_enabled is for PostgreSQL and SQL Server: for MySQL, set binary_log_enabled instead"
    );
    Ok(())
}

/// A read pool that scales keeps its nodes, as far as its bounds allow.
#[hook]
pub fn plan_node_count(_client: &Client, plan: &mut Plan) -> Result<()> {
    let scaling = plan.get("settings.0.read_pool_auto_scale_config.0");
    if !scaling.at("enabled").as_bool() {
        return Ok(());
    }
    let (least, most) = (
        scaling.at("min_node_count").as_int(),
        scaling.at("max_node_count").as_int(),
    );
    match plan.prior("node_count").as_int() {
        count if count < least => plan.set("node_count", least),
        count if count > most => plan.set("node_count", most),
        _ => plan.keep_prior("node_count"),
    }
}

/// Backup and DR has its own schedule, and ignores the instance's.
#[hook(sees_unknown)]
pub fn left_to_backup_service(change: &Change) -> bool {
    let tier = change.proposed_or_prior("settings.0.backup_configuration.0.backup_tier");
    tier.as_str().eq_ignore_ascii_case("ENHANCED")
}

/// From 8.0.35 on, the service moves an instance of `MYSQL_8_0` to later minor versions.
#[hook]
pub fn upgraded_by_service(change: &Change) -> bool {
    let minor = change.old.as_str().strip_prefix("MYSQL_8_0_");
    change.new.as_str() == "MYSQL_8_0"
        && minor.is_some_and(|minor| minor.parse().is_ok_and(|minor: u32| minor >= 35))
}

/// A build ends in its date and number, as in `POSTGRES_17_2.R20250112.01_06`, and none can be undone.
#[hook(sees_unknown)]
pub fn is_past_maintenance(change: &Change) -> bool {
    fn release(build: &Value) -> Option<&[u8; 14]> {
        let (engine, release) = build.as_str().as_bytes().split_last_chunk()?;
        (!engine.is_empty()).then_some(release)
    }
    let is_reached = |old| release(change.new).is_some_and(|new| old >= new);
    release(change.old).is_some_and(|old| !change.new.is_known() || is_reached(old))
}

/// The API takes `pd-ssd` for `PD_SSD`.
#[hook]
pub fn same_disk_type(change: &Change) -> bool {
    (change.new.as_str().replace('-', "_")).eq_ignore_ascii_case(change.old.as_str())
}

/// The API drops an Entra ID block that has no ids.
#[hook]
pub fn absent_when_blank(change: &Change) -> bool {
    let block = change.proposed.at("settings.0.entraid_config.0");
    let is_blank = |id: &Value| id.is_known() && id.is_empty();
    change.kind == ChangeKind::Length
        && change.old.as_int() == 0
        && is_blank(block.at("application_id"))
        && is_blank(block.at("tenant_id"))
}

/// The API puts the project before the name of an instance.
#[hook]
pub fn same_instance(change: &Change) -> bool {
    let project = change.proposed_or_prior("project").as_str();
    let qualified = |name: &Value| match name.as_str() {
        name if name.contains(':') => name.to_owned(),
        name => format!("{project}:{name}"),
    };
    qualified(change.old) == qualified(change.new)
}

/// Sees no change between two spellings of a time.
#[hook]
pub fn same_moment(change: &Change) -> bool {
    let moment = |time: &Value| parse_time(time.as_str()).ok();
    moment(change.old).is_some_and(|old| Some(old) == moment(change.new))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hides(suppressor: fn(&Change) -> bool, old: &str, new: &str) -> bool {
        let [old, new] = [old, new].map(|text| from_json(&json!({"project": "p", "x": text})));
        suppressor(&Change::at("x", &old, &new))
    }

    #[test]
    fn what_the_service_installed_is_no_drift() {
        assert!(hides(upgraded_by_service, "MYSQL_8_0_35", "MYSQL_8_0"));
        assert!(!hides(upgraded_by_service, "MYSQL_8_0_31", "MYSQL_8_0"));
        assert!(!hides(upgraded_by_service, "MYSQL_8_0_35", "MYSQL_8_4"));
        let (earlier, later) = (
            "POSTGRES_17_9.R20240101.01_06",
            "POSTGRES_17_10.R20250112.00_01",
        );
        assert!(hides(is_past_maintenance, later, earlier));
        assert!(!hides(is_past_maintenance, earlier, later));
        assert!(!hides(is_past_maintenance, later, "short"));
    }

    #[test]
    fn other_spellings_are_no_change() {
        assert!(hides(same_disk_type, "PD_SSD", "pd-ssd"));
        assert!(!hides(same_disk_type, "PD_SSD", "pd-hdd"));
        assert!(hides(same_instance, "p:standby", "standby"));
        assert!(!hides(same_instance, "q:standby", "standby"));
        assert!(hides(
            same_moment,
            "2030-01-31T12:00:00Z",
            "2030-01-31T12:00:00.000Z"
        ));
        assert!(!hides(same_moment, "noon", "dusk"));
    }

    #[test]
    fn only_a_former_replica_can_become_the_primary_in_place() {
        let old = from_json(&json!({"instance_type": PRIMARY, "replica_names": ["b"]}));
        let follows = |version, primary, cascadable| {
            let new = json!({
                "instance_type": REPLICA,
                "database_version": version,
                "master_instance_name": primary,
                "replica_names": [],
                "replica_configuration": [{"cascadable_replica": cascadable}],
            });
            follows_switchover(&old, &from_json(&new))
        };
        assert!(follows("MYSQL_8_0", "b", false));
        assert!(!follows("MYSQL_8_0", "c", false));
        assert!(follows("SQLSERVER_2022_ENTERPRISE", "b", true));
        assert!(!follows("SQLSERVER_2022_ENTERPRISE", "b", false));
    }
}
