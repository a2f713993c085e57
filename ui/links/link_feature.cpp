#include "ui/links/link_feature.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>

#include "scenes/io/input_error.hpp"
#include "scenes/load/load.hpp"
#include "ui/sandbox/sandbox.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::links {
namespace {

constexpr std::size_t most_linked_bodies = 20'000;  // more would not fit even if all were alike

}  // namespace

void LinkFeature::contribute(Contributions& to) {
  to.actions.push_back(
      {.menu = Menu::file,
       .label = "Copy link",
       .keys = "Ctrl+Alt+C",
       .run = [this] { copy(); },
       .enabled = [this] { return !view_.covered() || course_->place(); },
       .anywhere = true,
       .help = "Shares this frame, its pair and the view, or this step of a lesson. Nothing is uploaded."});
}

link::Packed LinkFeature::pack(const std::vector<BodyId>& ids) const {
  if (ids.size() > most_linked_bodies) throw InputError("This scene is too large for a link.");
  const render::Camera& camera = view_.camera;
  link::Packed packed{.scene = files_.to_scene(ids), .view = {camera.center, camera.zoom, camera.viewport}};
  if (view_.pair) {
    const auto place = [&](BodyId id) {
      return static_cast<std::size_t>(std::ranges::find(ids, id) - ids.begin());
    };
    if (const std::array pair{place(view_.pair->a), place(view_.pair->b)};
        std::max(pair[0], pair[1]) < ids.size())
      packed.pair = pair;
  }
  for (const render::Layer layer : all_values<render::Layer>())
    if (view_.layers.has(layer)) packed.view.layers.emplace_back(name_of(layer));
  return packed;
}

std::string LinkFeature::make_link() const {
  if (const auto place = course_->place())
    return link::write(site_, {.lesson = place->first, .step = place->second});
  return link::write(site_, {pack(view_.world().bodies())});
}

void LinkFeature::copy() {
  std::string text;
  std::string what = view_.covered() ? "this step" : "this frame";
  try {
    text = make_link();
  } catch (const InputError& too_large) {
    std::vector<BodyId> ids = view_.selection;
    if (view_.pair) ids.insert(ids.end(), {view_.pair->a, view_.pair->b});
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    if (ids.empty())
      throw InputError(fmt::format("{} Select the bodies that matter and copy again, or save it as a file.",
                                   too_large.what()));
    text = link::write(site_, {pack(ids)});
    what = fmt::format("only the selected {}, since the whole scene is too large",
                       ids.size() == 1 ? "body" : with_commas(ids.size()) + " bodies");
  }
  ImGui::SetClipboardText(text.c_str());
  notices_.post(fmt::format(
      "Copied a link to {}.{}", what,
      site_ == link::no_site ? " It opens when pasted into satscope. For links that open in a browser, set "
                               "SATSCOPE_SITE to the address of your site."
                             : ""));
}

void LinkFeature::open_packed(link::Packed packed) {
  const Callback arrange = [this, pair = packed.pair, shown = packed.view] {
    const std::vector<BodyId> ids = view_.world().bodies();
    view_.pair.reset();
    if (pair) view_.inspect(ids.at((*pair)[0]), ids.at((*pair)[1]));
    view_.layers = {};
    for (const std::string& name : shown.layers)
      if (const auto layer = from_name<render::Layer>(name)) view_.layers.set(*layer);
    view_.look_as({shown.center, shown.zoom, shown.canvas});
  };
  files_.open_scene(std::move(packed.scene), {.then = arrange});
}

bool LinkFeature::open_file(const std::string& path) {
  if (!link::looks_like_link(path)) return false;
  Warnings warnings;
  link::Link found = link::read(path, warnings);
  for (const std::string& warning : warnings) notices_.post(warning, Severity::warning);
  if (found.packed) {
    open_packed(std::move(*found.packed));
  } else if (!found.lesson.empty()) {
    course_->open_linked(found.lesson, found.step);
  } else {
    files_.open_scene(
        linked_scene(found),
        {.source = found.scene, .play = !files_.starting() && sandbox::plays_when_opened(found.scene)});
  }
  return true;
}

}  // namespace sat::ui::links
