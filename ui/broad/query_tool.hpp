// The canvas tool for point, box and ray queries and shape casts.
#pragma once

#include <optional>

#include "core/dynamics/world.hpp"
#include "ui/parts/feature.hpp"
#include "ui/parts/view.hpp"

namespace sat::ui::broad {

enum class QueryKind : std::uint8_t { point, box, ray, shape };
constexpr Names<4> names_of(QueryKind) { return {"point", "box", "ray", "shape cast"}; }

enum class CastShape : std::uint8_t { circle, box, capsule, triangle };
constexpr Names<4> names_of(CastShape) { return {"circle", "box", "capsule", "triangle"}; }

// The query stays where it was drawn, and is asked again whenever the world changes.
class QueryTool : public Feature {
 public:
  explicit QueryTool(View& view) : view_(view) {}

  void contribute(Contributions& to) override;
  void scene_opened() override;
  void report(StateReport& state) const override;

 private:
  struct Query {
    QueryKind kind = QueryKind::ray;
    std::optional<Segment> drag;
    std::uint32_t mask = World::any_layer;
    CastShape shape = CastShape::circle;
    double size = 0;  // 0 until it is first needed, and then chosen to suit the view
    double angle = 0;
    bool operator==(const Query&) const = default;
  };
  struct Answer {
    Query query;
    std::uint64_t world_serial = 0;
    std::vector<BodyId> bodies;
    std::optional<RayHit> hit;
  };

  void drag(const Pointer& pointer);
  const Answer& answer() const;
  void paint_query(render::DrawList& list) const;
  void paint_cast(render::DrawList& list) const;
  void draw_options();
  void draw_answer() const;

  View& view_;

  Query query_;
  bool moving_start_ = false;
  mutable Answer cached_;
};

}  // namespace sat::ui::broad
