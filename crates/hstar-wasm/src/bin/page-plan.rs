//! The playground's engine for planning.

use hstar_lab::api::routes_of;
use hstar_lab::domains::plan::Problem;

hstar_wasm::module!(|body, name| hstar_wasm::page::answer(routes_of::<Problem>(), name, body));
