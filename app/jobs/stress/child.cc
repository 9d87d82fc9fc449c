#include "app/jobs/stress/child.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <iterator>
#include <utility>

#include "engine/cat.h"
#include "engine/clock.h"
#include "engine/errors.h"

#ifdef __APPLE__
extern char** environ;
#endif

namespace bitmaze {
namespace {

// One of the child's three streams. Our end does not block.
struct ChildPipe {
  explicit ChildPipe(bool child_reads) {
    std::array<int, 2> ends = {};
    if (pipe(ends.data()) != 0) throw FileError(Cat("cannot make a pipe: ", std::strerror(errno)));
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    theirs = ends[child_reads ? 0 : 1];
    ours = ends[child_reads ? 1 : 0];
    fcntl(ours, F_SETFL, O_NONBLOCK);
  }
  ChildPipe(const ChildPipe&) = delete;
  ChildPipe& operator=(const ChildPipe&) = delete;
  ~ChildPipe() {
    Close(ours);
    Close(theirs);
  }

  static void Close(int& end) {
    if (end >= 0) close(std::exchange(end, -1));
  }

  // False if nothing was waiting.
  bool ReadInto(std::string& text) {
    std::array<char, 65536> piece;
    const ssize_t size = ours < 0 ? 0 : read(ours, piece.data(), piece.size());
    if (size > 0) text.append(piece.data(), size);
    if (size == 0) Close(ours);
    return size > 0;
  }

  void WriteFrom(std::string_view& text) {
    const ssize_t size = ours < 0 ? 0 : write(ours, text.data(), text.size());
    if (size > 0) text.remove_prefix(size);
    if (text.empty() || (size < 0 && errno == EPIPE)) Close(ours);
  }

  int ours;
  int theirs;
};

class ChildProcess {
 public:
  ChildProcess(std::vector<std::string> command, std::array<ChildPipe, 3>& pipes) {
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);  // What leaves the group then still comes back to us.
#endif
    std::signal(SIGCHLD, SIG_DFL);  // Were it ignored, the exit code would be lost.
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream)
      posix_spawn_file_actions_adddup2(&actions, pipes[stream].theirs, stream);
    sigset_t ignored;
    sigemptyset(&ignored);
    for (const int number : {SIGPIPE, SIGXFSZ}) sigaddset(&ignored, number);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
    std::vector<char*> words;
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);
    const int error =
        posix_spawnp(&pid_, command[0].c_str(), &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw FileError(Cat("cannot start ", command[0], ": ", std::strerror(error)));
    for (ChildPipe& each : pipes) ChildPipe::Close(each.theirs);
  }
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  ~ChildProcess() {
    kill(-pid_, SIGKILL);
    for (pid_t next = pid_; next > 0; next = AnyOrphan()) {
      kill(next, SIGKILL);
      if (waitpid(next, nullptr, 0) < 0) break;
    }
  }

  // It is not yet reaped, so that its number stays that of its group.
  bool HasEnded(ChildRun& run) const {
    siginfo_t info = {};
    if (waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
      return false;
    run.end = info.si_code == CLD_EXITED ? ChildRun::End::kExit : ChildRun::End::kSignal;
    run.code = info.si_status;
    return true;
  }

 private:
  static std::vector<pid_t> OwnChildren() {
    std::ifstream list(Cat("/proc/self/task/", getpid(), "/children"));
    return {std::istream_iterator<pid_t>(list), {}};
  }

  // 0 if there is none.
  pid_t AnyOrphan() const {
    for (const pid_t child : OwnChildren()) {
      if (std::ranges::count(inherited_, child) == 0) return child;
    }
    return 0;
  }

  // Such as a shell's process substitution. They are not ours to end.
  const std::vector<pid_t> inherited_ = OwnChildren();
  pid_t pid_ = 0;
};

}  // namespace

ChildRun RunChild(const std::vector<std::string>& command, std::string_view input,
                  const ChildLimits& limits) {
  constexpr size_t kKeptErrorBytes = 1024;
  std::array pipes = {ChildPipe(true), ChildPipe(false), ChildPipe(false)};
  auto& [in, out, err] = pipes;
  const ChildProcess child(command, pipes);
  const int64_t deadline = NowNs() + static_cast<int64_t>(limits.seconds * 1e9);
  ChildRun run;
  while (true) {
    // What it wrote before it ended is then all in the pipes.
    const bool has_ended = child.HasEnded(run);
    in.WriteFrom(input);
    const bool has_more = out.ReadInto(run.out);
    err.ReadInto(run.err);
    if (run.err.size() > kKeptErrorBytes) run.err.erase(0, run.err.size() - kKeptErrorBytes);
    if (has_ended && !has_more) return run;
    const bool is_late =
        !has_ended && (NowNs() > deadline || (limits.stop != nullptr && *limits.stop));
    if (is_late || run.out.size() > limits.output_bytes) {
      run.end = is_late ? ChildRun::End::kTimeout : ChildRun::End::kTooMuchOutput;
      return run;
    }
    std::array<pollfd, 3> waits = {
        {{in.ours, POLLOUT, 0}, {out.ours, POLLIN, 0}, {err.ours, POLLIN, 0}}};
    if (!has_ended) poll(waits.data(), waits.size(), out.ours < 0 ? 1 : 10);
  }
}

}  // namespace bitmaze
