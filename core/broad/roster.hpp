// Tells an incremental broad phase which ids have come and gone, and where each stands in the list.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "core/broad/storage.hpp"

namespace sat::broad {

class Roster {
 public:
  void update(std::span<const std::uint32_t> ids) {
    ++round_;
    arrived_.clear();
    departed_.clear();
    for (std::uint32_t position = 0; position < ids.size(); ++position) {
      const std::uint32_t id = ids[position];
      grow_to(records_, std::size_t{id} + 1);
      if (records_[id].round != round_ - 1) arrived_.push_back(id);
      records_[id] = {position, round_};
    }
    if (ids_.size() + arrived_.size() != ids.size())
      for (const std::uint32_t id : ids_)
        if (!contains(id)) departed_.push_back(id);
    resize_with_headroom(ids_, ids.size());
    std::copy(ids.begin(), ids.end(), ids_.begin());
  }

  std::span<const std::uint32_t> ids() const { return ids_; }
  std::span<const std::uint32_t> arrived() const { return arrived_; }
  std::span<const std::uint32_t> departed() const { return departed_; }
  bool contains(std::uint32_t id) const { return records_[id].round == round_; }
  std::uint32_t position_of(std::uint32_t id) const { return records_[id].position; }
  // Above every id so far.
  std::size_t id_limit() const { return records_.size(); }
  std::size_t memory_bytes() const { return bytes_held(records_, ids_, arrived_, departed_); }

 private:
  struct Record {
    std::uint32_t position = 0;
    std::uint32_t round = 0;  // the last update that listed it
  };
  std::vector<Record> records_;  // by id
  std::vector<std::uint32_t> ids_;
  std::vector<std::uint32_t> arrived_;
  std::vector<std::uint32_t> departed_;
  std::uint32_t round_ = 1;
};

}  // namespace sat::broad
