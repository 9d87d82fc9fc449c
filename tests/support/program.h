// Runs the real program in a scratch folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bitmaze {

using CsvTable = std::vector<std::vector<std::string>>;

CsvTable ParseCsv(std::string_view text);
std::string ReadFile(const std::filesystem::path& path);

struct Ran {
  // The values under a heading of the CSV on stdout.
  std::vector<std::string> Column(std::string_view name) const;

  int exit_code = -1;  // 128 + N after signal N.
  std::string out;
  std::string err;
};

// A temporary folder, which is the program's working directory.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  // Makes the folders on the way.
  void Write(const std::string& name, std::string_view content) const;
  std::string Read(const std::string& name) const { return ReadFile(folder_ / name); }
  std::filesystem::path Path(const std::string& name) const { return folder_ / name; }

  // `input` comes through a pipe.
  Ran Run(const std::vector<std::string>& args, std::string_view input = "") const;
  // Runs a shell command, in which `bitmaze` is the program.
  Ran Shell(const std::string& command) const;

 private:
  std::filesystem::path root_;
  std::filesystem::path folder_;
};

inline Ran RunCli(const std::vector<std::string>& args, std::string_view input = "") {
  return Sandbox().Run(args, input);
}

std::filesystem::path SourcePath(const std::string& relative);
// A public dataset kept beside the checkout, if it is there. Without it a test calls GTEST_SKIP.
std::optional<std::filesystem::path> RealData(const std::string& relative);

}  // namespace bitmaze
