#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "core/support/parallel.hpp"
#include "scenes/io/json/output.hpp"

namespace sat::json {

// A list of very many items, such as bodies or contacts. Building and printing their trees is most of the
// cost of saving, so it is done a batch at a time, on several threads.
template <class Item>
class LongList {
 public:
  // An item for which `convert` gives null is left out. `threads` is as for parallel_for.
  LongList(ObjectWriter& out, std::string_view key, Tree (*convert)(const Item&), int threads)
      : out_(out), convert_(convert), threads_(threads) {
    out_.begin_list(key);
  }

  void add(Item item) {
    batch_.push_back(std::move(item));
    if (batch_.size() == batch_size) write_batch();
  }

  void finish() {
    write_batch();
    out_.end_list();
  }

 private:
  static constexpr std::size_t batch_size = 1024;  // a few milliseconds of work, and under a megabyte

  void write_batch() {
    std::vector<std::string> texts(batch_.size());
    parallel_chunks(threads_, batch_.size(), batch_size / 32, [&](Chunk chunk) {
      for (std::size_t i = chunk.begin; i < chunk.end; ++i)
        if (Tree tree = convert_(batch_[i]); !tree.is_null()) texts[i] = text(std::move(tree));
    });
    for (const std::string& source : texts)
      if (!source.empty()) out_.add_verbatim_item(source);
    batch_.clear();
  }

  ObjectWriter& out_;
  Tree (*convert_)(const Item&);
  int threads_;
  std::vector<Item> batch_;
};

}  // namespace sat::json
