// Bodies that skip something between two frames. One that was going that way has tunneled; any other has
// popped, or been sent elsewhere on purpose.
#pragma once

#include <set>

#include "core/analysis/diagnose/movement/symptom.hpp"

namespace sat::diagnose::movement {

class CrossingReview {
 public:
  // `acts_one_way` is asked of a body's serial.
  void observe(const FrameGeometry& geometry, FramePlace place,
               FunctionRef<bool(std::uint64_t)> acts_one_way);
  void conclude(Findings& findings) const;

 private:
  // Bodies of one class, such as a game's bullets, are taken to run the same code.
  struct BodyClass {
    BodyType type = BodyType::fixed;
    std::uint32_t layer = 0;
    float size = 0;
    auto operator<=>(const BodyClass&) const = default;
  };
  using Pairing = std::pair<BodyClass, BodyClass>;

  struct Group {
    Pairing pairing;
    bool tunnels = false;
    bool is_sensor = false;
    auto operator<=>(const Group&) const = default;
  };

  // It waits for the next frame, which shows how the body goes on.
  struct Crossing {
    Sighting sighting;
    std::vector<Convex> obstacle;
    Vec2 at{};
    bool is_sensor = false;
    Vec2 step{};
    Vec2 step_before{};
    std::optional<Vec2> heading_before;  // its velocity, or else its step
    std::optional<Vec2> asked;
    std::optional<Vec2> velocity;
    bool was_hit = false;  // the obstacle did the moving
    bool touched_a_trigger = false;
    bool rises = false;
    bool ends_flush = false;
    bool has_way_round = false;
    std::string presser;

    bool continues_its_motion(std::optional<Vec2> after) const;
  };

  // A body that is deep in a solid, and has not slowed.
  struct Wader {
    Pairing pairing;
    BodySample body;
    BodySample other;
  };

  static Pairing pairing_of(const Solid& mover, const Solid& other);
  void note_wading(const FrameGeometry& geometry, FramePlace place);
  void find_crossings(const FrameGeometry& geometry, FramePlace place);
  void test_crossing(const FrameGeometry& geometry, FramePlace place, std::uint32_t slot,
                     std::span<const PieceRef> others);
  void note_crossing(const FrameGeometry& geometry, FramePlace place, SlotPair pair, Crossing crossing);
  // To where it began, or to where a teleport has ended before.
  bool is_a_return(const Crossing& crossing) const;
  bool is_teleport(const Crossing& crossing, std::optional<Vec2> after);
  void settle(const Crossing& crossing, std::optional<Vec2> after);

  std::vector<Crossing> crossings_;
  std::vector<SlotPair> ignored_before_;
  std::vector<std::optional<Vec2>> headings_;
  std::vector<Wader> waders_;
  std::string wading_note_;
  std::set<Pairing> ghosts_;        // the first runs through the second
  std::vector<Vec2> destinations_;  // of teleports
  std::map<Group, Series> groups_;
  std::map<Group, std::string> pressers_;  // in the first case of each
  Series teleports_;
  Series allowed_;  // between bodies that the engine does not mean to keep apart
};

}  // namespace sat::diagnose::movement
