//! Finds the object within the bodies of a resource's requests and replies.

use super::envelope::{listed, unwrap, wrapper};
use super::operation::Body;
use super::pairing::Pairing;
use crate::import::fields::Views;
use crate::import::schema::{Kind, Shape};

pub(super) struct Bodies<'d> {
    /// The update is absent if its body does not fit the create's.
    pub views: Views<'d>,
    /// The object as the reply to a create gives it.
    pub created: Option<Shape<'d>>,
    pub request_wrapper: Option<&'d str>,
    pub response_wrapper: Option<&'d str>,
    /// For an object that is found in a list, the key of that list in a reply.
    pub items: Option<&'d str>,
    /// Whether a read may give null in place of the object.
    pub may_read_null: bool,
}

impl<'d> Bodies<'d> {
    pub fn of(pairing: &Pairing<'_, 'd>) -> Result<Self, &'static str> {
        let noun = pairing.noun();
        let reply = pairing
            .read
            .reply()
            .ok_or("the document does not say what JSON a read gives")?;
        let created = pairing.create.reply();
        let is_nullable = reply.nullable;
        let (items, response_wrapper, read) = if pairing.is_listed() {
            let (items, item) = listed(reply).ok_or(
                "an object has no read of its own, and its collection gives no list of objects",
            )?;
            (items, None, item)
        } else {
            let key = wrapper(&reply, &noun);
            (None, key, unwrap(reply, key).unwrap_or_default())
        };
        if read.kind != Kind::Object || read.properties.is_empty() {
            return Err("a read gives no object with properties");
        }
        // A reply that lacks the wrapper is read as it is, so one that only a create uses does no harm.
        let of_create = created.as_ref().and_then(|created| wrapper(created, &noun));
        let response_wrapper =
            response_wrapper.or(of_create.filter(|key| !read.properties.contains_key(key)));
        let create = match pairing.create.body() {
            Body::None => Shape::default(),
            // A body that may also be a list, to create several at once, still has the object's properties.
            Body::Json { shape, .. } if !shape.properties.is_empty() => *shape,
            Body::Json { .. } => {
                return Err("the body of a create is not one object with properties");
            }
            Body::Other => return Err("the body of a create is not JSON"),
        };
        let request_wrapper = wrapper(&create, &noun)
            .filter(|key| create.properties.len() == 1 && !read.properties.contains_key(key));
        let update = pairing.update.and_then(|update| match update.body() {
            Body::Json { shape, .. } => unwrap(*shape, request_wrapper),
            Body::None | Body::Other => None,
        });
        Ok(Bodies {
            may_read_null: !pairing.is_listed() && (is_nullable || read.nullable),
            views: Views {
                create: unwrap(create, request_wrapper),
                update,
                read: Some(read),
            },
            created: created
                .map(|created| unwrap(created.clone(), response_wrapper).unwrap_or(created)),
            request_wrapper,
            response_wrapper,
            items,
        })
    }
}
