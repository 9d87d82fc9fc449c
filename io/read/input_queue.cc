#include "io/read/input_queue.h"

#include <algorithm>
#include <utility>

#include "engine/errors.h"
#include "io/read/pipes.h"

namespace bitmaze {
namespace {

constexpr int64_t kSmallInputBytes = 128 << 10;

bool LeadsTo(const std::vector<int64_t>& path, const std::vector<int64_t>& target) {
  return path.size() <= target.size() && std::equal(path.begin(), path.end(), target.begin());
}

}  // namespace

InputQueue::InputQueue(FileWalk walk, const Settings& settings, Position from)
    : InputQueue(nullptr, settings) {
  walk_ = std::move(walk);
  from_ = std::move(from);
}

InputQueue::InputQueue(std::unique_ptr<Members> members, const Settings& settings)
    : settings_(settings) {
  entries_.push_back({std::make_shared<Input>(Input{Input::Kind::kArchive}), std::move(members)});
  current_ = entries_.begin();
}

std::shared_ptr<const Input> InputQueue::Current(bool may_open) {
  while (current_ != entries_.end()) {
    const Input::Kind kind = current_->input->kind;
    if (kind == Input::Kind::kArchive) {
      Unfold();
    } else if (kind == Input::Kind::kLarge && may_open) {
      OpenCurrent();
    } else {
      return current_->input;
    }
  }
  return nullptr;
}

void InputQueue::Rewind(const Input& input) {
  current_ =
      std::ranges::find(entries_, &input, [](const Entry& entry) { return entry.input.get(); });
}

void InputQueue::PromoteCurrent() {
  Input input = *current_->input;
  input.kind = Input::Kind::kLarge;
  Replace(std::move(input));
}

void InputQueue::ForgetBefore(const Input& input) {
  while (entries_.begin() != current_ && entries_.front().input->path < input.path)
    entries_.pop_front();
}

void InputQueue::Unfold() {
  Entry& archive = *current_;
  std::optional<Input> next;
  if (!archive.members) {
    next = NextFile();
  } else {
    try {
      if (std::optional<Document> member = archive.members->Next())
        next = {.document = std::move(*member)};
    } catch (...) {
      next = {.kind = Input::Kind::kFault,
              .document = {archive.input->document.name},
              .fault = CurrentFault()};
    }
  }
  const int64_t skips = archive.members ? archive.members->skipped() : walk_->skipped();
  skipped_files_ += skips - std::exchange(archive.counted_skips, skips);
  const bool is_member = archive.members != nullptr;
  if (next) {
    next->path = archive.input->path;
    next->path.push_back(archive.unfolded++);
  }
  if (!next || (is_member && next->kind == Input::Kind::kFault))
    current_ = entries_.erase(current_);
  if (!next) return;

  const bool holds_start = LeadsTo(next->path, from_.path);
  if (!holds_start && next->path < from_.path) return;
  if (next->kind != Input::Kind::kFault) {
    if (holds_start && (next->path != from_.path || from_.offset > 0)) {
      next->kind = Input::Kind::kLarge;
    } else if (is_member) {
      Classify(*next);
    }
  }
  current_ = entries_.insert(current_, {std::make_shared<const Input>(std::move(*next))});
}

std::optional<Input> InputQueue::NextFile() {
  std::optional<FileWalk::File> file = walk_->Next();
  if (!file) return std::nullopt;
  Input input = {.document = {std::move(file->path)}};
  if (!file->fault.empty()) {
    input.kind = Input::Kind::kFault;
    input.fault.cause = std::move(file->fault);
  } else if (const auto copy = file->size ? nullptr : HeldCopyOf(input.document.name)) {
    input.document = *copy;
  } else if (file->size && *file->size <= kSmallInputBytes) {
    input.kind = Input::Kind::kSmall;
    input.small_bytes = *file->size;
  }
  return input;
}

// A small member is taken out of its archive now, so that the next can be reached.
void InputQueue::Classify(Input& member) {
  std::shared_ptr<Bytes>& bytes = member.document.bytes;
  if (!bytes->size()) {
    try {
      char byte = 0;
      if (bytes->ReadSome(kSmallInputBytes, &byte, 1) > 0) return;
      bytes = BytesInMemory(bytes->ReadString(0, kSmallInputBytes));
    } catch (const std::runtime_error&) {
      return;  // It is read up to the damage, like a large one.
    }
  }
  member.small_bytes = bytes->size().value_or(0);
  if (member.small_bytes <= kSmallInputBytes) member.kind = Input::Kind::kSmall;
}

void InputQueue::OpenCurrent() {
  const Input& large = *current_->input;
  Input input = {.path = large.path, .document = {large.document.name}};
  try {
    CheckArchiveDepth(input.path.size() - 1);
    Document document = large.Fetch();
    input.document.name = document.name;
    Opened opened = OpenDocument(std::move(document), settings_);
    input.kind = opened.members ? Input::Kind::kArchive : Input::Kind::kRanged;
    current_->members = std::move(opened.members);
    input.start = {.offset = opened.first_offset, .line = opened.lines_before};
    if (input.kind == Input::Kind::kRanged && input.path == from_.path && from_.offset > 0) {
      input.start = from_;
      opened.bytes->Release(from_.offset - Cursor::kLookBack);
    }
    input.opened = std::make_shared<const Opened>(std::move(opened));
  } catch (...) {
    input.kind = Input::Kind::kFault;
    input.fault = CurrentFault();
  }
  Replace(std::move(input));
}

}  // namespace bitmaze
