/* Copied by tfsmith. Edit overrides/monitoring/hooks/lookup_channel.rs instead. */ //! Finding a notification channel by what it shows.

use tfsmith_google::hooks::PAGING;
use tfsmith_rest::hook::prelude::*;

/// The list's filter for the configured name, type and labels.
fn channel_filter(cx: &Context) -> Result<String> {
    let own = [
        ("display_name", cx.text("display_name")),
        ("type", cx.text("type")),
    ];
    let own = own.into_iter().filter(|(_, value)| !value.is_empty());
    let mut terms = Vec::from_iter(own.map(|(name, value)| format!("{name}=\"{value}\"")));
    ensure!(!terms.is_empty(), "set display_name, type or both");
    for (name, map) in [
        ("labels", cx.get("labels")),
        ("user_labels", cx.get("user_labels")),
    ] {
        let term = |(key, value): (_, &Value)| format!("{name}.{key}=\"{}\"", value.as_str());
        terms.extend(map.entries().iter().map(term));
    }
    Ok(terms.join(" AND "))
}

/// Sets `name` to that of the only channel which fits the arguments.
#[hook(fields("name", "display_name", "type", "labels", "user_labels"))]
pub fn name_matching_channel(cx: &mut Context) -> Result<()> {
    let filter = channel_filter(cx)?;
    let mut request = cx.request(Method::Get, "v3/projects/{{project}}/notificationChannels")?;
    request.add_query("filter", &filter);
    let channels = Result::<Vec<_>>::from_iter(cx.items(request, PAGING, "notificationChannels"))?;
    let [channel] = &channels[..] else {
        let count = channels.len();
        bail!("{count} notification channels fit the filter {filter}, and there must be one");
    };
    cx.set("name", channel.text("name"))
}
