//! Charts, which are written through their dashboard and read on their own.

use tfsmith_rest::hook::prelude::*;

const QUERY_NAME: &str = "dashboard_chart.0.chart_datasource.0.dashboard_query";

/// What an edit can change. Without its indexes, each path is an entry of the edit's mask.
const EDITABLE: &[&str] = &[
    "dashboard_chart.0.chart_datasource.0.data_sources",
    "dashboard_chart.0.description",
    "dashboard_chart.0.display_name",
    "dashboard_chart.0.drill_down_config",
    "dashboard_chart.0.visualization",
    "dashboard_query.0.input",
    "dashboard_query.0.query",
];

/// A write's reply wraps the chart and a read's does not. The query's name comes only inside it.
#[hook(fields(
    "dashboard_query.name",
    "dashboard_chart.chart_datasource.dashboard_query"
))]
pub fn decode_chart(cx: &mut Context, body: &mut Json) -> Result<()> {
    body.move_to("dashboardChart", "");
    let chart = body.take();
    ensure!(
        chart["name"].is_string(),
        "the API's reply does not name the chart"
    );
    *body = json!({"name": chart["name"], "dashboardChart": chart});
    if !cx.text(QUERY_NAME).is_empty() {
        cx.set("dashboard_query.0.name", cx.get(QUERY_NAME).clone())?;
    }
    Ok(())
}

/// An edit has its mask in the body, and cannot move the chart.
#[hook(fields("dashboard_chart", "dashboard_query"), json("chartLayout"))]
pub fn encode_chart_edit(cx: &mut Context, body: &mut Json) -> Result<()> {
    let changed = EDITABLE.iter().filter(|path| cx.has_change(path));
    let mask: Vec<_> = changed.map(|path| path.replace(".0.", ".")).collect();
    if !mask.is_empty() {
        body.set("editMask", mask.join(","));
    }
    body.remove("chartLayout");
    Ok(())
}

/// An edit needs the query's etag, which a read of the chart does not give.
#[hook(fields("dashboard_query.name"))]
pub fn send_query_etag(cx: &mut Context, request: &mut Request) -> Result<()> {
    let mut names = ["dashboard_query.0.name", QUERY_NAME].into_iter();
    let name = names.find(|path| !cx.text(path).is_empty());
    if let Some(name) = name.filter(|_| request.body["dashboardQuery"].is_object()) {
        let query = cx.call(Method::Get, &format!("{{{{{name}}}}}"), Json::Null)?;
        if let Some(etag) = query["etag"].as_str() {
            request.body.set("dashboardQuery.etag", etag);
        }
    }
    Ok(())
}

/// The URL names only the dashboard.
#[hook]
pub fn name_removed_chart(cx: &mut Context, request: &mut Request) -> Result<()> {
    request.body = json!({"dashboardChart": cx.id()});
    Ok(())
}
