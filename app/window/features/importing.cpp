#include "ui/importing/paste_preview.hpp"
#include "ui/importing/probe.hpp"
#include "ui/importing/reloader.hpp"

namespace sat {
namespace {

const bool paste_preview_registered = register_feature<PastePreview>(410);
const bool reloader_registered = register_feature<Reloader>(411);
const bool probe_registered = register_feature<Probe>(412);

}  // namespace
}  // namespace sat
