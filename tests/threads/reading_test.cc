// ThreadSanitizer cannot see into a packaged oneTBB, so these tests share state among plain
// threads.
#include <gtest/gtest.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "io/formats/archives/one_member.h"
#include "io/read/input_source.h"
#include "tests/support/awkward_text.h"
#include "tests/support/records.h"

namespace bitmaze {
namespace {

constexpr int kThreads = 4;

template <class Work>
void OnEveryThread(const Work& work) {
  std::vector<std::thread> threads;
  threads.reserve(kThreads);
  for (int i = 0; i < kThreads; ++i) threads.emplace_back(work);
  for (std::thread& thread : threads) thread.join();
}

TEST(Threads, AStreamWindowGivesEveryThreadTheSameBytes) {
  const std::string text = AwkwardText(1, 400'000);
  const std::shared_ptr<Bytes> window = Trickle(text, 3000);
  std::atomic<int> agreed = 0;
  OnEveryThread([&] { agreed += window->ReadString(0, SIZE_MAX) == text ? 1 : 0; });
  EXPECT_EQ(agreed, kThreads);
}

TEST(Threads, ClaimingLoadingAndSettlingOverlap) {
  const std::string text = AwkwardText(0, 2'000'000);
  const Document piped = {"input", Trickle(text, 50'000)};
  const auto source = InputSource::OfMembers(std::make_unique<AtMostOneMember>(piped, 0), {});
  std::vector<std::string> sketches;
  std::mutex claiming;
  std::mutex settling;
  std::condition_variable turn_changed;
  int tickets = 0;
  int turn = 0;
  const auto take_batches = [&] {
    for (Batch batch;; batch.Clear()) {
      std::unique_lock claim(claiming);
      if (!source->Claim(batch)) return;
      const int ticket = tickets++;
      claim.unlock();
      source->Load(batch);
      source->report();
      std::unique_lock settle(settling);
      turn_changed.wait(settle, [&] { return turn == ticket; });
      if (source->Settle(batch)) {
        source->Number(batch);
        source->Processed(batch, 0);
        for (const Record& record : batch.records) sketches.push_back(Sketch(record));
      }
      ++turn;
      turn_changed.notify_all();
    }
  };
  do OnEveryThread(take_batches);
  while (!source->Finished());
  EXPECT_TRUE(sketches == SketchesOf(text));
}

}  // namespace
}  // namespace bitmaze
