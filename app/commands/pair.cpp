// satscope pair: answers the pair protocol, a line at a time.
#include <fmt/format.h>

#include <cstdio>

#include <nlohmann/json.hpp>
#include "app/cli/scene_argument.hpp"
#include "app/cli/terminal.hpp"
#include "app/commands/commands.hpp"
#include "core/faults/catalogue.hpp"
#include "core/faults/entries/entry.hpp"
#include "core/faults/move_replay.hpp"
#include "core/faults/replay.hpp"
#include "scenes/formats/pairs/protocol.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/text.hpp"
#include "scenes/io/warning_log.hpp"

namespace sat::app::pair_command {
namespace {

// With its newline; empty at the end. Never reads ahead, since the other end may be waiting for an answer.
std::string next_query_line() {
  std::string line;
  for (int c = 0; c != '\n' && (c = std::getchar()) != EOF;) {
    line += static_cast<char>(c);
    if (line.size() > limits::line_bytes)
      throw InputError(
          "standard input", "",
          fmt::format("a line is longer than the limit of {} MiB", limits::line_bytes / limits::mebibyte));
  }
  return line;
}

class PairCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("FILE", path_, "Queries, one JSON object a line; standard input by default");
    arguments.choice("--narrow-phase", method_, "How a pair of shapes is tested");
    arguments.choice("--precision", precision_, "\"float\" computes in 32-bit world coordinates");
    arguments.number("--epsilon", epsilon_, {0, max_coordinate}, "A gap this small still counts as touching");
    arguments.choice("--fault", fault_, "Switch on a classic mistake; `satscope list` names them");
  }

  ExitStatus run() override {
    options_ = {method_.value_or(NarrowPhase::sat), precision_.value_or(Precision::full),
                epsilon_.value_or(default_epsilon), faults::pair_overrides(fault_)};
    file_ = display_name(path_);
    if (fault_ && !has_fault_in(faults::Site::pair_test) && !has_fault_in(faults::Site::cast) &&
        !faults::acts_on_moves(*fault_))
      print_warnings({fmt::format("the fault {} acts on the bodies of a scene, and changes no answer here",
                                  name_of(*fault_))});

    if (path_ != "-") {
      answer_text(decode_text(read_file(path_), file_));
    } else if (std::string line = next_query_line(); Encoding::of(line).is_wide()) {
      // Wide text cannot be split at newline bytes.
      for (std::string more; !(more = next_query_line()).empty();) line += more;
      answer_text(decode_text(std::move(line), file_));
    } else {
      for (; !line.empty(); line = next_query_line()) answer_line(line);
    }
    return failed_ ? ExitStatus::bad_input : ExitStatus::done;
  }

 private:
  void answer_text(std::string_view text) {
    while (!text.empty()) {
      const std::string_view line = text.substr(0, text.find('\n'));
      text.remove_prefix(std::min(line.size() + 1, text.size()));
      answer_line(line);
    }
  }

  void answer_line(std::string_view bytes) {
    ++line_number_;
    std::string id = "null";
    json::Tree answer;
    const std::string place = fmt::format("line {}", line_number_);
    try {
      std::string text = decode_text(std::string(bytes), file_ + ": " + place);
      while (!text.empty() && is_blank(text.back())) text.pop_back();
      if (text.empty()) return;
      const json::Document document(text, file_, &log_, line_number_);
      json::Object query = document.root().object();
      if (const auto given = query.find("id")) id = given->source();
      answer = answer_query(read_query(query));
    } catch (const InputError& error) {
      answer = refuse(error.what());
    } catch (const std::invalid_argument& error) {
      answer = refuse(InputError(file_, place, error.what()).what());
    }
    for (; warned_ < warnings_.size(); ++warned_) print_warnings({warnings_[warned_]});
    json::ObjectWriter out;
    out.add_verbatim("id", id);
    out.add(std::move(answer));
    fmt::print("{}\n", out.finish());
    if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "standard output");
  }

  bool has_fault_in(faults::Site site) const { return fault_ && faults::entry(*fault_).site == site; }

  // None where the fault makes no difference. Those of sweeps are mistakes of code that cannot turn a shape.
  std::optional<Claim> faulty_cast(const PairCase& pair) const {
    const bool turns = pair.motion && (pair.motion->a.rotation != 0 || pair.motion->b.rotation != 0);
    if (!has_fault_in(faults::Site::cast) || turns) return std::nullopt;
    const Query query = query_of(pair);
    const Claim claim = faults::answer_cast(query, fault_);
    return claim == faults::answer_cast(query, std::nullopt) ? std::nullopt : std::optional(claim);
  }

  json::Tree answer_query(const PairCase& query) const {
    if (query.move) return json_of(faults::answer_move(*query.move, fault_, options_.epsilon), *query.move);
    const PlacedShape a{query.a, {}};
    const PlacedShape b{query.b, {}};
    if (query.ray) {
      const std::optional<Claim> wrong = faulty_cast(query);
      return wrong ? json_of(*wrong, QueryForm::ray) : json_of(cast_ray_at(*query.ray, b, options_.epsilon));
    }
    const PairAnswer found = test_pair(a, b, options_);
    json::Tree answer = json_of(found);
    if (has_way_out(found, options_)) add_way_out(answer, way_out_of(a, b, found, options_));
    if (!query.motion) return answer;
    if (const std::optional<Claim> wrong = faulty_cast(query)) {
      answer.update(json_of(*wrong, QueryForm::sweep));
      answer["blocked"] = wrong->colliding;
    } else {
      const auto& [motion_a, motion_b] = *query.motion;
      const std::optional<Impact> impact = sweep_pair(a, motion_a, b, motion_b, options_.epsilon);
      add_impact(answer, impact, impact && sweep_blocked(a, motion_a, b, motion_b, options_.epsilon));
    }
    return answer;
  }

  json::Tree refuse(const std::string& message) {
    failed_ = true;
    print_text(stderr, fmt::format("satscope: error: {}\n", message));
    return {{"error", message}};
  }

  std::string path_ = "-";
  std::optional<NarrowPhase> method_;
  std::optional<Precision> precision_;
  std::optional<double> epsilon_;
  std::optional<Fault> fault_;

  PairOptions options_;
  std::string file_;
  std::size_t line_number_ = 0;
  Warnings warnings_;
  WarningLog log_{warnings_};
  std::size_t warned_ = 0;
  bool failed_ = false;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<PairCommand>(); }

}  // namespace sat::app::pair_command
