//! All the items of a collection, for data sources.

use tfsmith_plugin::{Result, bail};

use crate::engine::{complaint, disbelief};
use crate::envelope::usual_insides;
use crate::paging::{Pages, Turn, sign_of_more};
use crate::request::form_pairs;
use crate::{
    ApiError, Context, Encoding, Json, JsonPath, Method, Operation, Paging, Reply, Request,
    from_json,
};

/// A request that lists objects. A `GET` has its filters in the query, and any other in its body.
#[derive(Clone, Copy)]
pub struct Listing {
    /// The request for the first page.
    pub operation: Operation,
    /// The dotted path to the items in a reply. Empty if the reply is the list.
    pub items: &'static str,
    /// The envelope of each item, as JSON text, where it is not the object itself.
    pub item: Option<&'static str>,
    /// Whether the parameter that asks for a page is a field of the body.
    pub pages_in_body: bool,
    /// The filters whose values go into one query parameter, with commas between them.
    pub joined: &'static [&'static str],
}

impl Listing {
    /// A `GET` whose reply is the list.
    pub const DEFAULT: Self = Self {
        operation: Operation::new(Method::Get, ""),
        items: "",
        item: None,
        pages_in_body: false,
        joined: &[],
    };

    fn items_in<'j>(&self, request: &Request, reply: &'j Reply) -> Result<&'j [Json]> {
        let Some(body) = reply.json.as_ref().filter(|json| !json.is_null()) else {
            return Ok(&[]);
        };
        let mut holders = [body].into_iter().chain(usual_insides(body));
        if let Some(items) = holders.find_map(|own| own.at(self.items).as_array()) {
            return Ok(items);
        }
        // Many APIs leave an empty list out.
        match complaint(body, |_| false) {
            None if body.is_object() && body.at(self.items).is_null() => Ok(&[]),
            complaint => Err(disbelief(
                request,
                complaint.as_deref().unwrap_or("no list"),
            )),
        }
    }

    /// Moves what [`Pages`] has put into the query.
    fn move_page_to_body(&self, request: &mut Request) {
        let (Paging::Number { parameter, .. }
        | Paging::Offset { parameter }
        | Paging::Token { parameter, .. }) = self.operation.paging
        else {
            return;
        };
        if let Some(text) = request.query(parameter) {
            let is_token = matches!(self.operation.paging, Paging::Token { .. });
            let number = text.parse::<u64>().ok().filter(|_| !is_token);
            request
                .body
                .set(parameter, number.map_or(Json::from(text), Json::from));
            request.remove_query(parameter);
        }
    }
}

impl Context<'_> {
    /// The decoded objects on every page. `filters` is an object with the API's names.
    pub(crate) fn list_all(&mut self, listing: &Listing, filters: Json) -> Result<Vec<Json>> {
        let paging = listing.operation.paging;
        let mut request = self.first_request(listing, filters)?;
        // No page is missed if the API counts from one less than its definition says.
        let mut pages = Pages::new(true);
        let (mut objects, mut previous) = (Vec::new(), Vec::new());
        loop {
            let counts = matches!(paging, Paging::Number { .. } | Paging::Offset { .. });
            let reply = match self.send_for_reply(&request) {
                Err(error) if counts && pages.count > 0 && ApiError::is_absence(&error) => break,
                outcome => outcome?,
            };
            let items = listing.items_in(&request, &reply)?;
            let keys = Vec::from_iter(items.iter().map(Json::to_string));
            let turn = pages.turn(paging, &keys, &reply, &mut request)?;
            if turn != Turn::Repeat && keys != previous {
                for item in items {
                    let object = match listing.item {
                        Some(envelope) => self.open_envelope(envelope, item)?,
                        None => item.clone(),
                    };
                    objects.extend(self.run_decoders(object)?);
                }
            }
            if turn != Turn::Onward {
                if pages.is_stuck(paging, &turn)
                    && let Some(key) = reply.json.as_ref().and_then(sign_of_more)
                {
                    bail!(
                        "`{key}` says that the list goes on: give its `list_data_source` the `paging`"
                    );
                }
                break;
            }
            if listing.pages_in_body {
                listing.move_page_to_body(&mut request);
            }
            previous = keys;
        }
        Ok(objects)
    }

    fn first_request(&self, listing: &Listing, mut filters: Json) -> Result<Request> {
        let operation = &listing.operation;
        if operation.method != Method::Get {
            return self.request_for(operation, self.wrap(operation, filters)?);
        }
        for name in listing.joined {
            if let Some(Json::Array(values)) = filters.get(name) {
                let texts = Vec::from_iter(values.iter().map(|own| from_json(own).to_text()));
                filters[name] = texts.join(",").into();
            }
        }
        let mut request = self.request_for(operation, Json::Null)?;
        for (key, value) in form_pairs(&filters, Encoding::Form)? {
            request.add_query(&key, value);
        }
        Ok(request)
    }
}
