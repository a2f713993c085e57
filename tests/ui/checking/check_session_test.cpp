#include "ui/checking/check_session.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "scenes/builtin/adapters.hpp"
#include "scenes/reports/check_report.hpp"
#include "tests/support/process.hpp"
#include "tests/ui/rig.hpp"
#include "ui/checking/command_words.hpp"

namespace sat::ui::checking {
namespace {

using Words = std::vector<std::string>;
using CheckRuns = OnEachRunner;
INSTANTIATE_TEST_SUITE_P(, CheckRuns, each_runner(), runner_name);

Verdict all_right(const Words& notes = {}) {
  return {check_report::as_json({.total = {.answered = 1}}, notes)};
}

bool update_until(JobRunner& jobs, CheckSession& session, const std::function<bool()>& done) {
  const auto turn = [&] {
    jobs.run_slices();
    session.update();
  };
  return repeat_until(jobs, turn, done);
}

TEST(CheckSession, ARunThatWasReplacedGivesNoOutcome) {
  const std::unique_ptr<JobRunner> jobs = make_thread_runner([] {});
  CheckSession session(*jobs, [](const Request& request, const JobContext& job, FunctionRef<void(double)>) {
    while (request.command[0] == "slow" && !job.cancelled()) std::this_thread::yield();
    if (request.command[0] == "missing") throw std::runtime_error("cannot start it");
    return all_right();
  });
  session.start({{"slow"}});
  session.start({{"missing"}});
  ASSERT_TRUE(update_until(*jobs, session, [&] { return !session.running(); }));
  EXPECT_EQ(session.outcomes(), 1U);
  EXPECT_FALSE(session.outcome()->passed());
  EXPECT_EQ(session.outcome()->failure, "cannot start it");
}

TEST(CheckSession, AProgramThatAnswersNothingDoesNotPass) {
  EXPECT_FALSE(Outcome{}.passed());
  EXPECT_TRUE(Outcome{.report = check_report::read_digest(all_right().report)}.passed());
}

TEST_P(CheckRuns, AreRepeatedWhenAWatchedFileChanges) {
  const test::TempDir folder;
  const std::string path = folder.write("mine.py", "first");
  const std::unique_ptr<JobRunner> jobs = GetParam().make([] {});
  CheckSession session(*jobs, [](const Request& request, const JobContext&, FunctionRef<void(double)>) {
    return all_right({read_file(request.command[0])});
  });
  session.watch({path});
  session.start({{path}});
  ASSERT_TRUE(update_until(*jobs, session, [&] { return session.outcomes() == 1; }));
  folder.write("mine.py", "the second");
  ASSERT_TRUE(update_until(*jobs, session, [&] { return session.outcomes() == 2; }));
  EXPECT_EQ(session.outcome()->report.notes.front(), "the second");
}

TEST_P(CheckRuns, DoNotGoOnForEverOverAFileThatTheProgramWrites) {
  const test::TempDir folder;
  const std::string log = folder.write("log.txt", "");
  const std::unique_ptr<JobRunner> jobs = GetParam().make([] {});
  CheckSession session(*jobs, [log](const Request&, const JobContext&, FunctionRef<void(double)>) {
    write_file(log, read_file(log) + "x");
    return all_right();
  });
  session.watch({log});
  session.start({{"logger"}});
  EXPECT_TRUE(
      update_until(*jobs, session, [&] { return session.outcomes() > 0 && session.is_up_to_date(); }));
  EXPECT_EQ(read_file(log), "xxx");
}

TEST(CheckRequest, WatchesSourcesAndNotWhatIsBuiltFromThem) {
  const test::TempDir folder;
  const std::string source = folder.write("adapter.cpp", "");
  const std::string program = folder.write("adapter", "");
  EXPECT_EQ(files_named_by({{program}, {"c++", source, "-o", program}}), Words{source});
  EXPECT_EQ(files_named_by({{program, "--fast"}, {"make"}}), Words{program});
}

TEST(CheckRequest, IsWrittenForAShell) {
  Request request{{"./my game"}, {"make"}, {}, true};
  request.options.questions.forms = {QueryForm::pair, QueryForm::ray};
  request.options.questions.shapes = {ShapeClass::box};
  request.options.questions.concave = false;
  request.options.ignored = {faults::named("winding")};
  EXPECT_EQ(as_command_line(request),
            "make && satscope check --ask pairs,rays --shapes box --convex-only --normal b_to_a "
            "--ignore winding -- './my game'");
}

TEST(CommandWords, AreSplitWithoutAShell) {
  EXPECT_EQ(command_words(R"(  python3 "my sat.py"  'a "b"' $HOME "")"),
            (Words{"python3", "my sat.py", "a \"b\"", "$HOME", ""}));
  EXPECT_EQ(command_words("  "), Words{});
}

TEST(CommandWords, SurviveBeingQuoted) {
  const Words words{"it's", "a \"b\"", "", "$HOME;", "中文.py"};
  EXPECT_EQ(command_words(quoted_words(words)), words);
}

TEST(CommandWords, OfAnAdapterNameTheSavedFile) {
  const auto cpp = std::ranges::find(adapters(), "C++", &Adapter::title);
  EXPECT_EQ(cpp->file_name(), "adapter.cpp");
  EXPECT_EQ(cpp->build_command("my sat.cpp"), (Words{"c++", "my sat.cpp", "-o", "my sat"}));
  EXPECT_EQ(cpp->run_command("my sat.cpp"), Words{"./my sat"});
  EXPECT_EQ(cpp->run_command("/a.b/sat.cpp"), Words{"/a.b/sat"});
  for (const Adapter& adapter : adapters()) EXPECT_FALSE(adapter.source().empty());
}

}  // namespace
}  // namespace sat::ui::checking
