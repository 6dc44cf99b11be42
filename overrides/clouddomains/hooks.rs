//! Cloud Domains' hooks.

use tfsmith_rest::Backoff;
use tfsmith_rest::hook::prelude::*;

/// The API rewrites numbers and addresses in its own format, so only the e-mail address is read.
#[hook]
pub fn read_contact(site: &Site, json: &Json) -> Result<Value> {
    if json.is_empty() {
        return Ok(Value::Null);
    }
    let mut contact = site.current().at("0").entries().clone();
    contact.insert("email".to_owned(), json.text("email").into());
    Ok(Value::List(vec![Value::Map(contact)]))
}

/// What the buyer agrees to stands beside the registration, not in it.
#[hook(json("domainNotices", "contactNotices", "yearlyPrice"))]
pub fn encode_registration(_cx: &mut Context, body: &mut Json) -> Result<()> {
    let mut request = json!({});
    for term in ["domainNotices", "contactNotices", "yearlyPrice"] {
        request[term] = body.remove(term);
    }
    request["registration"] = body.take();
    *body = request;
    Ok(())
}

/// The operation ends before the registrar has answered.
#[hook(json("state"))]
pub fn await_registration(cx: &mut Context, _reply: &mut Json) -> Result<()> {
    let _waiting = cx.begin_wait();
    let mut backoff = Backoff::default();
    loop {
        let registration = cx.fetch()?.context("the new registration is gone")?;
        match registration.text("state") {
            "REGISTRATION_PENDING" => backoff
                .wait(cx)
                .context("the registration is still pending")?,
            "REGISTRATION_FAILED" => bail!("the registrar refused the registration"),
            _ => return Ok(()),
        }
    }
}
