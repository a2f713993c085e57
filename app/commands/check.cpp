// satscope check: tests another program's collision function.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

#include "app/check/child_program.hpp"
#include "app/cli/terminal.hpp"
#include "app/commands/commands.hpp"
#include "app/platform/interrupt.hpp"
#include "app/platform/progress.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/text.hpp"
#include "scenes/load/overwriting.hpp"
#include "scenes/reports/check_report.hpp"

namespace sat::app::check_command {
namespace {

enum class NormalDirection : std::uint8_t { a_to_b, b_to_a };
constexpr Names<2> names_of(NormalDirection) { return {"a_to_b", "b_to_a"}; }

// The values of a flag that may be repeated, or list several with commas.
template <class Enum>
std::set<Enum> named_in(const std::vector<std::string>& lists, std::string_view flag,
                        std::span<const std::string_view> names) {
  std::set<Enum> values;
  for (const std::string& list : lists) {
    for (const auto part : std::views::split(list, ',')) {
      const std::string_view word = trimmed({part.begin(), part.end()});
      if (std::ranges::find(names, word) == names.end())
        throw InputError(fmt::format("{}: \"{}\" is not one of {}", flag, word, fmt::join(names, ", ")));
      values.insert(*from_name<Enum>(word));
    }
  }
  return values;
}

class CheckCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.texts("COMMAND", command_,
                    "After --, the program to test and its arguments; see `satscope adapter`",
                    Arguments::Need::required);
    arguments.flag("--json", json_, "Print the findings as JSON");
    arguments.text("--save", save_, "Write each finding's example to this pair file, which the window opens");
    arguments.texts("--ask", forms_, "The questions, with commas: pairs (the default), rays, sweeps, moves");
    arguments.texts("--shapes", shapes_,
                    "Send only these, with commas: box, polygon, circle, capsule, segment");
    arguments.texts("--ignore", ignored_, "Turn this fault's findings into notes; repeatable");
    arguments.integer("--seed", seed_, {0, INT64_MAX}, "Ask other questions (default 1)");
    arguments.integer("--count", count_, {1, 100'000}, "How many questions of each kind (default 3000)");
    arguments.number("--tolerance", tolerance_, {0, 0.1},
                     "The error allowed, as a share of the smaller shape's size (default 0.001)");
    arguments.number("--margin", margin_, {0, max_coordinate},
                     "A length to add to that: the program's skin, say");
    arguments.number("--range", range_, {1, 1e12},
                     "How far from the origin the program must be right (default 1e4)");
    arguments.choice("--normal", normal_, "Which way the program's normals point");
    arguments.flag("--convex-only", convex_only_, "Send no concave polygons");
    arguments.flag("--chains", chains_, "Also send chains");
    arguments.flag("--holes", holes_, "Also send polygons with holes");
    arguments.number("--timeout", timeout_, {0.01, 86400}, "Seconds to wait for an answer (default 5)");
  }

  ExitStatus run() override {
    if (convex_only_ && (chains_ || holes_)) throw InputError("--convex-only excludes --chains and --holes");
    if (save_ == "-") throw InputError("--save needs a file: the report goes to standard output");
    const check::Options options = check_options();
    for (const std::string& word : command_) refuse_to_destroy(save_, Written::other, word);
    catch_interrupts();
    // Opened first, so that a bad path does not cost a whole run.
    std::optional<AtomicFile> saved;
    if (!save_.empty()) saved.emplace(save_);

    check::Report report;
    std::vector<std::string> notes;
    try {
      Progress progress("checking");
      ChildProgram program(command_, ChildProgram::Seconds{timeout_.value_or(5)},
                           normal_ == NormalDirection::b_to_a);
      report = check::run(program, options, [&progress](double share) {
        if (interrupted()) throw CheckInterrupted();
        progress.update(share);
      });
      notes = program.notes();
    } catch (const CheckInterrupted&) {
      fmt::print(stderr, "satscope: interrupted\n");
      return ExitStatus::interrupted;
    }
    if (report.routines.empty() && options.questions.forms == std::set{QueryForm::move})
      throw InputError("--shapes: a mover must be a box, polygon, circle or capsule");
    if (report.total.answered == 0 && report.findings.empty())
      throw InputError(
          fmt::format("the program skipped all {} questions, so nothing was tested", report.total.skipped));

    for (std::string& note : check_report::notes_on(report, options)) notes.push_back(std::move(note));
    print_text(stdout, json_ ? check_report::as_json(report, notes) : check_report::as_text(report, notes));
    if (saved) {
      saved->write(check_report::as_pair_file(report));
      saved->commit();
    }
    return report.findings.empty() ? ExitStatus::done : ExitStatus::found_problem;
  }

 private:
  check::Options check_options() const {
    check::Options options;
    check::QuestionOptions& questions = options.questions;
    if (seed_) questions.seed = static_cast<std::uint64_t>(*seed_);
    if (count_) questions.count = static_cast<std::size_t>(*count_);
    questions.range = range_.value_or(questions.range);
    questions.concave = !convex_only_;
    questions.chains = chains_;
    questions.holes = holes_;
    if (!forms_.empty()) questions.forms = named_in<QueryForm>(forms_, "--ask", names_of(QueryForm{}));
    // Chains have a flag of their own.
    const auto shapes = names_of(ShapeClass{});
    questions.shapes = named_in<ShapeClass>(shapes_, "--shapes", std::span(shapes).first(shapes.size() - 1));
    options.ignored = named_in<Fault>(ignored_, "--ignore", names_of(Fault{}));
    options.tolerance = {tolerance_.value_or(default_tolerance), margin_.value_or(0)};
    return options;
  }

  std::vector<std::string> command_;
  std::vector<std::string> forms_;
  std::vector<std::string> shapes_;
  std::vector<std::string> ignored_;
  std::string save_;
  std::optional<std::int64_t> seed_;
  std::optional<std::int64_t> count_;
  std::optional<double> tolerance_;
  std::optional<double> margin_;
  std::optional<double> range_;
  std::optional<double> timeout_;
  std::optional<NormalDirection> normal_;
  bool json_ = false;
  bool convex_only_ = false;
  bool chains_ = false;
  bool holes_ = false;
};

}  // namespace

std::unique_ptr<Command> make() { return std::make_unique<CheckCommand>(); }

}  // namespace sat::app::check_command
