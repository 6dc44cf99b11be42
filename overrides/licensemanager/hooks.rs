//! Configurations, each of which rents some licences of one product.

use tfsmith_rest::hook::prelude::*;
use tfsmith_rest::path;

const CONFIGURATION: &str =
    "projects/{{project}}/locations/{{location}}/configurations/{{configuration_id}}";

/// A way to count licences.
struct Unit {
    license_type: &'static str,
    /// Where billing information holds the count.
    count: &'static str,
}

const USERS: Unit = Unit {
    license_type: "LICENSE_TYPE_PER_MONTH_PER_USER",
    count: "userCountBilling.userCount",
};
const PACKS: Unit = Unit {
    license_type: "LICENSE_TYPE_PER_MONTH_PER_PACK",
    count: "packCountBilling.packCount",
};

/// The API wants names that the user need not give, and the count as billing information.
#[hook(fields("configuration_id", "product"), json("licenseCount", "active"))]
pub fn encode_configuration(cx: &mut Context, body: &mut Json) -> Result<()> {
    let id = cx.text("configuration_id");
    body.set("name", id);
    body.set("displayName", format!("{id}-terraform"));
    if !body["product"].is_null() {
        body.set(
            "product",
            cx.fill("projects/{{project}}/locations/{{location}}/products/{{product}}")?,
        );
    }
    body.remove("active");
    bill(body, cx.text("product"));
    Ok(())
}

fn bill(body: &mut Json, product: &str) {
    let count = body.remove("licenseCount");
    if count.is_null() {
        return;
    }
    let unit = if product.ends_with("MicrosoftSQLServer2022Enterprise") {
        PACKS
    } else {
        USERS
    };
    body.set("licenseType", unit.license_type);
    for period in ["currentBillingInfo", "nextBillingInfo"] {
        body[period].set(unit.count, count.clone());
    }
}

/// Takes the count from the billing information, and `active` from a state that is settled.
#[hook(fields("license_count", "active"), json("state"))]
pub fn read_count_and_state(cx: &mut Context, body: &mut Json) -> Result<()> {
    if let Some(count) = billed_count(&body["currentBillingInfo"]) {
        cx.set("license_count", from_json(count))?;
    }
    match body.text("state") {
        "STATE_ACTIVE" => cx.set("active", true),
        "STATE_SUSPENDED" => cx.set("active", false),
        _ => Ok(()),
    }
}

/// A count of zero is null, inside an object that is there.
fn billed_count(billing: &Json) -> Option<&Json> {
    let mut paths = [USERS.count, PACKS.count].into_iter();
    let billed = paths.find(|count| billing[path::first(count)].is_object());
    billed.map(|count| billing.at(count))
}

/// A configuration is suspended and resumed by methods of their own.
#[hook(fields("active"))]
pub fn switch_configuration(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    if !cx.has_change("active") {
        return Ok(());
    }
    let verb = if cx.get("active").as_bool() {
        "reactivate"
    } else {
        "deactivate"
    };
    cx.wait(&cx.call(Method::Post, &format!("{CONFIGURATION}:{verb}"), json!({}))?)
        .map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_is_billed_in_the_unit_of_its_product_and_reads_back() {
        for (product, billing) in [
            (
                "Office2021ProfessionalPlus",
                json!({"userCountBilling": {"userCount": 4}}),
            ),
            (
                "MicrosoftSQLServer2022Enterprise",
                json!({"packCountBilling": {"packCount": 4}}),
            ),
        ] {
            let mut body = json!({"licenseCount": 4});
            bill(&mut body, product);
            assert_eq!(body["currentBillingInfo"], billing);
            assert_eq!(body["nextBillingInfo"], billing);
            assert_eq!(body.get("licenseCount"), None);
            assert_eq!(billed_count(&billing), Some(&json!(4)));
        }
        assert_eq!(billed_count(&json!({})), None);
    }
}
