// Drags, adds and removes the selected body's vertices.
#include "render/draw_list.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/view.hpp"
#include "ui/sandbox/fewest_vertices.hpp"
#include "ui/sandbox/sandbox.hpp"

namespace sat::ui::sandbox {
namespace {

constexpr double handle_pixels = 8;  // how near a press must be: twice the dot that is drawn

// Across all its shapes.
std::vector<Vec2*> handles_of(BodyDef& body) {
  std::vector<Vec2*> handles;
  for (ShapeDef& shape : body.shapes)
    for (Vec2* point : points_of(shape.shape)) handles.push_back(point);
  return handles;
}

Vec2 in_world(const BodyDef& body, Vec2 local) { return body.transform().pose().apply(local * body.scale); }
Vec2 in_body(const BodyDef& body, Vec2 world) { return body.transform().pose().undo(world) / body.scale; }

std::optional<std::size_t> handle_near(BodyDef& body, Vec2 at, double reach) {
  const std::vector<Vec2*> handles = handles_of(body);
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < handles.size(); ++i) {
    const double distance = length(in_world(body, *handles[i]) - at);
    if (distance > reach) continue;
    reach = distance;
    found = i;
  }
  return found;
}

bool insert_vertex(BodyDef& body, Vec2 at, double reach) {
  for (ShapeDef& shape : body.shapes) {
    const std::size_t unjoined = rings_are_closed(shape.shape) ? 0 : 1;
    for (Ring* ring : rings_of(shape.shape)) {
      for (std::size_t i = 0; i + unjoined < ring->size(); ++i) {
        const Vec2 on_edge = nearest_on_segment(at, in_world(body, (*ring)[i]),
                                                in_world(body, (*ring)[(i + 1) % ring->size()]));
        if (length(on_edge - at) > reach) continue;
        ring->insert(ring->begin() + static_cast<std::ptrdiff_t>(i + 1), in_body(body, on_edge));
        return true;
      }
    }
  }
  return false;
}

bool remove_vertex(BodyDef& body, const Vec2* vertex) {
  for (ShapeDef& shape : body.shapes) {
    for (Ring* ring : rings_of(shape.shape)) {
      for (auto at = ring->begin(); at != ring->end() && ring->size() > fewest_vertices(shape.shape); ++at) {
        if (&*at != vertex) continue;
        ring->erase(at);
        return true;
      }
    }
  }
  return false;
}

class VertexTool : public Feature {
 public:
  VertexTool(Document& document, View& view) : document_(document), view_(view) {}

 private:
  void contribute(Contributions& to) override {
    to.tools.push_back(
        {.id = ToolId::vertices,
         .keys = "2",
         .hint = "Click a body, then drag its vertices. Drag an edge to add one; Ctrl+click removes one.",
         .pointer = [this](const Pointer& pointer) { follow(pointer); },
         .paint = [this](render::DrawList& list) { paint_handles(list); }});
  }

  void scene_opened() override { handle_.reset(); }

  void follow(const Pointer& pointer) {
    if (pointer.phase == Pointer::Phase::press) press(pointer);
    if (!handle_ || !pointer.moved || pointer.at == last_at_) return;
    last_at_ = pointer.at;
    *handles_of(body_)[*handle_] = in_body(body_, pointer.at + offset_);
    document_.apply(Change{{ReplaceBody{id_, body_}}, gesture_, "Move vertex"});
  }

  void press(const Pointer& pointer) {
    handle_.reset();
    gesture_ = document_.new_gesture();
    const double reach = view_.camera.units(handle_pixels);
    // The selected body's handles come first, even where they lie over another body.
    if (!view_.selection.empty() && take_handle(view_.selection.back(), pointer, reach, true)) return;
    const std::optional<BodyId> hit = view_.body_at(pointer.at);
    view_.selection.clear();
    if (!hit) return;
    view_.selection = {*hit};
    take_handle(*hit, pointer, reach, false);
  }

  bool take_handle(BodyId id, const Pointer& pointer, double reach, bool may_insert) {
    id_ = id;
    body_ = view_.world().describe(id);
    handle_ = handle_near(body_, pointer.at, reach);
    if (handle_ && pointer.ctrl) {
      if (remove_vertex(body_, handles_of(body_)[*handle_]))
        document_.apply(Change{{ReplaceBody{id, body_}}, 0, "Remove vertex"});
      handle_.reset();
      return true;
    }
    if (!handle_ && may_insert && insert_vertex(body_, pointer.at, reach))
      handle_ = handle_near(body_, pointer.at, reach * 2);
    if (handle_) offset_ = in_world(body_, *handles_of(body_)[*handle_]) - pointer.at;
    return handle_.has_value();
  }

  void paint_handles(render::DrawList& list) const {
    if (view_.selection.empty()) return;
    BodyDef body = view_.world().describe(view_.selection.back());
    const std::vector<Vec2*> handles = handles_of(body);
    const auto hovered =
        view_.cursor ? handle_near(body, *view_.cursor, view_.camera.units(handle_pixels)) : std::nullopt;
    const render::Palette& palette = view_.palette();
    for (std::size_t i = 0; i < handles.size(); ++i)
      list.dot(in_world(body, *handles[i]), i == hovered ? 6 : 4,
               i == hovered ? palette.accent : palette.background, {palette.accent, 1.5F});
  }

  Document& document_;
  View& view_;

  BodyId id_;
  BodyDef body_;  // as it was at the press, with the drag's change
  std::optional<std::size_t> handle_;
  Vec2 offset_{};
  Vec2 last_at_{};
  std::uint64_t gesture_ = 0;
};

}  // namespace

std::unique_ptr<Feature> make_vertex_tool(Document& document, View& view) {
  return std::make_unique<VertexTool>(document, view);
}

}  // namespace sat::ui::sandbox
