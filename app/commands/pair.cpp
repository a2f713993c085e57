// satscope pair: answers the pair protocol, a line at a time.
#include <fmt/core.h>

#include <cstdio>

#include "app/cli/command.hpp"
#include "app/cli/scene_argument.hpp"
#include "core/faults/catalogue.hpp"
#include "core/faults/entries/entry.hpp"
#include "scenes/formats/pairs/protocol.hpp"
#include "scenes/formats/scene/write.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/text.hpp"
#include "scenes/io/warning_log.hpp"

namespace sat {
namespace {

// With its newline; empty at the end. Never reads ahead, since the other end may be waiting for an answer.
std::string next_query_line() {
  constexpr std::size_t longest = 256 * limits::mebibyte;
  std::string line;
  for (int c = 0; c != '\n' && (c = std::getchar()) != EOF;) {
    line += static_cast<char>(c);
    if (line.size() > longest)
      throw InputError("standard input", "", "a line is longer than the limit of 256 MiB");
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
    if (fault_ && faults::entry(*fault_).site != faults::Site::pair_test)
      print_warnings({fmt::format("the fault {} acts on the bodies of a scene, and changes no answer here",
                                  name_of(*fault_))});

    if (path_ != "-") {
      answer_text(decode_text(read_file(path_), file_));
    } else if (std::string line = next_query_line(); encoding_of(line) != Encoding::utf8) {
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
    std::string fields;
    const std::string place = fmt::format("line {}", line_number_);
    try {
      std::string text = decode_text(std::string(bytes), file_ + ": " + place);
      while (!text.empty() && is_blank(text.back())) text.pop_back();
      if (text.empty()) return;
      const JsonDocument document(text, file_, &log_, line_number_);
      JsonObject query = document.root().object();
      if (const auto given = query.find("id")) id = given->source();
      fields = answer_query(read_query(query));
    } catch (const InputError& error) {
      fields = error_fields(error.what());
    } catch (const std::invalid_argument& error) {
      fields = error_fields(InputError(file_, place, error.what()).what());
    }
    for (; warned_ < warnings_.size(); ++warned_) print_warnings({warnings_[warned_]});
    fmt::print("{{\"id\": {}, {}}}\n", id, fields);
    if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "standard output");
  }

  std::string answer_query(const PairCase& query) const {
    const PlacedShape a{query.a, {}};
    const PlacedShape b{query.b, {}};
    std::string fields = answer_fields(test_pair(a, b, options_));
    if (!query.motion) return fields;
    const std::optional<Impact> impact = sweep_pair(a, query.motion->a, b, query.motion->b, options_.epsilon);
    if (!impact) return fields + R"(, "toi": null)";
    return fields + fmt::format(R"(, "toi": {}, "impact": {{"normal": {}, "point": {}}})",
                                json_number(impact->time), json_point(impact->normal),
                                json_point(impact->point));
  }

  std::string error_fields(const std::string& message) {
    failed_ = true;
    fmt::print(stderr, "satscope: error: {}\n", message);
    return R"("error": )" + json_string(message);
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

const bool pair_registered = register_command("pair", "Test pairs of shapes: JSON lines in, JSON lines out",
                                              std::make_unique<PairCommand>());

}  // namespace
}  // namespace sat
