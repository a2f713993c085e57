#include "ui/debugger/edit_menu.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include "ui/debugger/body_clipboard.hpp"
#include "ui/frame/workbench.hpp"

namespace sat {
namespace {

// It pauses, since undo goes back to the frame of the edit, and the user should see that.
void undo_or_redo(Workbench& bench, bool undo) {
  bench.pause();
  auto label = std::make_shared<std::string>();
  bench.on_timeline(
      [label, undo](Timeline& timeline) {
        *label = undo ? timeline.status().undo_label : timeline.status().redo_label;
        if (!(undo ? timeline.undo() : timeline.redo())) label->clear();
      },
      [label, undo, from = bench.timeline().frame](Workbench& after) {
        if (label->empty()) return after.message(undo ? "Nothing to undo." : "Nothing to redo.");
        const std::uint64_t frame = after.timeline().frame;
        after.message(fmt::format("{}: {}{}", undo ? "Undone" : "Redone", *label,
                                  frame == from ? "" : fmt::format(", at frame {}", frame)));
      });
}

std::string titled_by_edit(const std::string& verb, const std::string& edit) {
  return edit.empty() ? verb : verb + ": " + edit;
}

void add_and_select(Workbench& bench, Change change) {
  bench.apply(std::move(change),
              [](Workbench& after, const std::vector<BodyId>& added) { after.selection = added; });
}

void copy_selection(Workbench& bench) {
  ImGui::SetClipboardText(copy_bodies(bench.world(), bench.scene().y_axis, bench.selection).c_str());
  const std::size_t count = bench.selection.size();
  bench.message(
      fmt::format("Copied {} {}. Ctrl+V pastes at the cursor.", count, count == 1 ? "body" : "bodies"));
}

void cut_selection(Workbench& bench) {
  copy_selection(bench);
  Change change;
  for (const BodyId id : bench.selection) change.edits.emplace_back(RemoveBody{id});
  bench.apply(std::move(change));
}

void duplicate_selection(Workbench& bench) {
  std::vector<BodyDef> bodies;
  bodies.reserve(bench.selection.size());
  for (const BodyId id : bench.selection) bodies.push_back(bench.world().describe(id));
  add_and_select(bench, place_bodies(std::move(bodies), std::nullopt, "Duplicate"));
}

}  // namespace

void EditMenu::contribute(Workbench& /*bench*/, Contributions& to) {
  const auto is_live = [](const Workbench& b) {
    return !b.substitute() || b.substitute()->playback == nullptr;
  };
  const Condition has_selection = [](const Workbench& b) { return !b.selection.empty(); };
  const Condition can_edit = [](const Workbench& b) { return !b.selection.empty() && !b.substitute(); };
  // While busy, an edit may be on its way that the status does not show yet.
  to.actions.push_back(
      {.menu = "Edit",
       .label = "Undo",
       .keys = "Ctrl+Z",
       .run = [](Workbench& b) { undo_or_redo(b, true); },
       .enabled =
           [is_live](const Workbench& b) {
             return is_live(b) && (b.busy() || !b.timeline().undo_label.empty());
           },
       .repeats = true,
       .retitle = [](const Workbench& b) { return titled_by_edit("Undo", b.timeline().undo_label); }});
  to.actions.push_back(
      {.menu = "Edit",
       .label = "Redo",
       .keys = "Ctrl+Shift+Z|Ctrl+Y",
       .run = [](Workbench& b) { undo_or_redo(b, false); },
       .enabled =
           [is_live](const Workbench& b) {
             return is_live(b) && (b.busy() || !b.timeline().redo_label.empty());
           },
       .repeats = true,
       .retitle = [](const Workbench& b) { return titled_by_edit("Redo", b.timeline().redo_label); }});
  to.actions.push_back({"Edit", "Cut", "Ctrl+X", cut_selection, can_edit});
  to.actions.push_back({"Edit", "Copy", "Ctrl+C", copy_selection, has_selection});
  to.actions.push_back({"Edit", "Duplicate", "Ctrl+D", duplicate_selection, can_edit});
}

bool EditMenu::paste(Workbench& bench, const std::string& text) {
  std::optional<std::vector<BodyDef>> bodies = copied_bodies(text);
  if (!bodies) return false;
  add_and_select(bench,
                 place_bodies(std::move(*bodies), bench.cursor().value_or(bench.camera.center), "Paste"));
  return true;
}

}  // namespace sat
