//! What a training build needs from its image, and adds to it.

use super::image::Image;
use super::reach::Live;
use crate::context::Cx;
use crate::profile::Profiling;
use aotc_ir::high::Constant;

/// Notes the addresses that the records will hold. Gives that of the records' path, after its length; or zero
/// in any other build.
pub fn prepare(cx: &Cx, live: &Live, image: &mut Image) -> u32 {
    let Profiling::Train(training) = &cx.options.profiling else { return 0 };
    let infos = live.closures.iter().map(|&id| (id, image.info(id))).collect();
    let strings = live.strings.iter().filter_map(|&text| Some((text, image.address(Constant::String(text))?)));
    training.locate(cx, infos, strings.collect());
    let address = image.append_words(&[training.path.len() as u32]);
    image.append(&training.path);
    address
}
