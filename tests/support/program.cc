#include "tests/support/program.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace bitmaze {
namespace {

std::string ShellWord(std::string_view text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

}  // namespace

CsvTable ParseCsv(std::string_view text) {
  CsvTable table;
  std::vector<std::string> row(1);
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') {
      if (!quoted && i > 0 && text[i - 1] == '"') row.back() += '"';
      quoted = !quoted;
    } else if (!quoted && text[i] == ',') {
      row.emplace_back();
    } else if (!quoted && text[i] == '\n') {
      table.push_back(row);
      row.assign(1, "");
    } else {
      row.back() += text[i];
    }
  }
  return table;
}

std::string ReadFile(const std::filesystem::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return content.str();
}

std::vector<std::string> Ran::Column(std::string_view name) const {
  const CsvTable table = ParseCsv(out);
  if (table.empty()) throw std::runtime_error("no CSV; stderr: " + err);
  const auto at = std::find(table[0].begin(), table[0].end(), name) - table[0].begin();
  std::vector<std::string> values;
  for (size_t i = 1; i < table.size(); ++i) values.push_back(table[i].at(at));
  return values;
}

Sandbox::Sandbox() {
  std::string pattern = std::filesystem::temp_directory_path() / "bitmaze-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
  root_ = pattern;
  folder_ = root_ / "work";
  std::filesystem::create_directory(folder_);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

void Sandbox::Write(const std::string& name, std::string_view content) const {
  std::filesystem::create_directories(Path(name).parent_path());
  std::ofstream(Path(name), std::ios::binary) << content;
}

Ran Sandbox::Run(const std::vector<std::string>& args, std::string_view input) const {
  Write("../in", input);
  std::string command = "cat ../in | bitmaze";
  for (const std::string& arg : args) command += " " + ShellWord(arg);
  return Shell(command);
}

Ran Sandbox::Shell(const std::string& command) const {
  const std::string bin = std::filesystem::path(BITMAZE_PROGRAM).parent_path();
  const std::string script = "cd " + ShellWord(folder_.string()) + " && PATH=" + ShellWord(bin) +
                             ":\"$PATH\" && {\n" + command + "\n} </dev/null >../out 2>../err";
  const int status = std::system(("bash -c " + ShellWord(script)).c_str());
  return {.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          .out = ReadFile(root_ / "out"),
          .err = ReadFile(root_ / "err")};
}

std::filesystem::path SourcePath(const std::string& relative) {
  return std::filesystem::path(BITMAZE_SOURCE_DIR) / relative;
}

std::optional<std::filesystem::path> RealData(const std::string& relative) {
  const std::filesystem::path path = SourcePath("../shared/real") / relative;
  return std::filesystem::exists(path) ? std::optional(path) : std::nullopt;
}

}  // namespace bitmaze
