// The user's script, in the workers of site/scripts.js.
#include <stdexcept>

#include "app/platform/host.hpp"
#include "app/platform/web/page.hpp"

namespace sat::app {
namespace {

using ui::checking::Request;

class ScriptWorker final : public ui::checking::RunningScript {
 public:
  ScriptWorker(const char* start, const Request& request)
      : id_(call_page(start, {request.script, request.timeout_seconds, check_flags(request)})) {}
  // NOLINTNEXTLINE(bugprone-exception-escape): the answer is always null, which parses
  ~ScriptWorker() override { call_page("endScript", {id_}); }
  ScriptWorker(const ScriptWorker&) = delete;
  ScriptWorker& operator=(const ScriptWorker&) = delete;

  nlohmann::json news() const { return call_page("newsOfScript", {id_}); }

  void ask(const std::string& line) override { call_page("askScript", {id_, line}); }
  std::optional<std::string> take_answer() override {
    const nlohmann::json answer = news();
    return answer.is_null() ? std::nullopt : std::optional(answer.get<std::string>());
  }

 private:
  int id_;
};

}  // namespace

std::optional<ui::checking::Programs> page_programs() {
  auto check = [worker = std::shared_ptr<ScriptWorker>()](
                   const Request& request, const ui::JobContext&,
                   FunctionRef<void(double)> progress) mutable -> std::optional<ui::checking::Verdict> {
    if (!worker) worker = std::make_shared<ScriptWorker>("startCheck", request);
    const nlohmann::json news = worker->news();
    if (news.contains("failure")) throw std::runtime_error(news["failure"].get<std::string>());
    if (news.contains("report")) return ui::checking::Verdict{news["report"], news["examples"]};
    progress(news["share"]);
    return std::nullopt;
  };
  return ui::checking::Programs{
      check, [](const Request& request) { return std::make_unique<ScriptWorker>("startLive", request); }};
}

}  // namespace sat::app
