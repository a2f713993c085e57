// Applies a capture's lines, each of which says only what changed, to make whole frames.
#pragma once

#include <set>
#include <unordered_map>

#include "core/evidence/recorded_frame.hpp"
#include "scenes/io/json/json.hpp"

namespace sat::capture {

class FrameBuilder {
 public:
  // All that later frames depend on.
  struct State {
    RecordedFrame frame;
    std::uint64_t frames = 0;  // applied so far
    std::uint64_t last_serial = 0;
    bool saw_nan = false;  // in a contact
  };

  // Throws InputError, and then the frame is only partly made.
  void apply(const json::Value& line, bool normals_b_to_a);

  const State& state() const { return state_; }
  void restore(const State& state);

 private:
  void read_number(json::Object& line);
  void remove_body(const json::Value& id);
  void update_body(const json::Value& entry);
  std::uint32_t add_body(const RecordedId& id);
  // None for a body that this line has removed.
  std::optional<std::uint32_t> slot_named(const json::Value& value) const;
  std::optional<SlotPair> pair_named(const json::Value& a, const json::Value& b) const;
  void add_contact(const json::Value& entry, bool normal_b_to_a);
  void add_ignored(const json::Value& entry);
  void add_ray(const json::Value& entry);

  State state_;
  struct IdHash {
    std::size_t operator()(const RecordedId& id) const { return std::hash<std::string>{}(id.text); }
  };
  std::unordered_map<RecordedId, std::uint32_t, IdHash> slots_;
  std::set<std::uint32_t> free_slots_;
  std::set<RecordedId> removed_;  // by the present line
};

}  // namespace sat::capture
