// A browser starts no programs. The child is the script in this worker, and answers each line when called.
#include "app/platform/child.hpp"

#include "app/platform/web/page.hpp"

namespace sat::app {
namespace {

class ScriptChild final : public Child {
 public:
  void exchange(ChildStreams& streams, int /*timeout_ms*/) override {
    const std::size_t end = streams.unsent.find('\n');
    streams.output_closed = end == std::string::npos && streams.input_ends;
    if (end == std::string::npos) return;
    // Null for a line on which the page had to stop an earlier worker.
    const nlohmann::json answer = call_page("answer", {streams.unsent.substr(0, end)});
    streams.unsent.erase(0, end + 1);
    streams.hung = answer.is_null();
    if (!streams.hung) streams.received += answer.get<std::string>() + '\n';
  }

  std::optional<ChildExit> exit() override { return std::nullopt; }
};

}  // namespace

std::unique_ptr<Child> start_child(const std::vector<std::string>& /*command*/) {
  return std::make_unique<ScriptChild>();
}

}  // namespace sat::app
