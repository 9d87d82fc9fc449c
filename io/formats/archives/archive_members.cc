#include "io/formats/archives/archive_members.h"

#include <filesystem>
#include <mutex>
#include <set>
#include <utility>

#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/movingai/named_maps.h"
#include "io/formats/numpy/answer_arrays.h"

namespace bitmaze {
namespace {

std::string_view BaseNameInArchive(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string PathBeside(const std::string& member, const std::string& path) {
  return (std::filesystem::path(member).parent_path() / path).lexically_normal().string();
}

bool IsSkippedMember(std::string_view path) {
  for (const absl::string_view part : absl::StrSplit(ToAbsl(path), '/')) {
    if (part == "__MACOSX" || (FromAbsl(part).starts_with('.') && part != "..")) return true;
  }
  return IsSkippedName(BaseNameInArchive(path));
}

bool IsMapOrScenario(std::string_view path) {
  const std::string_view base = BaseNameInArchive(path);
  return IsScenarioName(base) || base.find(".map") != std::string_view::npos;
}

Document MemberDocument(const std::string& archive_name, const std::shared_ptr<Archive>& archive,
                        const std::string& member, std::shared_ptr<Bytes> bytes) {
  return {Cat(archive_name, "/", member), std::move(bytes),
          [archive, member](const std::string& path) {
            return archive ? archive->Open(PathBeside(member, path)) : nullptr;
          }};
}

// A pass that the streams of its members share. They may outlive their turn.
struct SharedPass {
  std::mutex mutex;
  std::unique_ptr<EntryReader> reader;
  int64_t turn = 0;
};

class MemberStream : public Stream {
 public:
  explicit MemberStream(std::shared_ptr<SharedPass> pass)
      : pass_(std::move(pass)), turn_(pass_->turn) {}

  size_t Read(char* out, size_t size) override {
    if (ended_) return 0;
    const std::lock_guard lock(pass_->mutex);
    if (pass_->turn != turn_) throw BadInput("the archive has been read past this file");
    size = pass_->reader->Read(out, size);
    ended_ = size == 0;
    return size;
  }

 private:
  std::shared_ptr<SharedPass> pass_;
  int64_t turn_;
  bool ended_ = false;
};

class ArchiveMembers : public Members {
 public:
  ArchiveMembers(std::string name, std::shared_ptr<Archive> archive)
      : name_(std::move(name)), archive_(std::move(archive)) {
    pass_->reader = archive_->NewReader();
  }
  // A tar that comes as a stream is read as it comes, until a file may need another.
  ArchiveMembers(std::string name, std::shared_ptr<Bytes> tar_stream)
      : name_(std::move(name)), tar_stream_(std::move(tar_stream)) {
    pass_->reader = std::make_unique<EntryReader>(ArchiveKind::kTar, tar_stream_);
  }

  std::optional<Document> Next() override {
    const std::optional<ArchiveEntry> entry = NextWanted();
    if (!entry) return std::nullopt;
    return MemberDocument(name_, archive_, entry->name,
                          ContentOf(*entry, std::make_unique<MemberStream>(pass_)));
  }

  int64_t skipped() const override { return skipped_; }

 private:
  std::optional<ArchiveEntry> NextWanted() {
    const std::lock_guard lock(pass_->mutex);
    ++pass_->turn;
    if (std::exchange(ended_, true) || !LeaveMember()) return std::nullopt;
    while (std::optional<ArchiveEntry> entry = pass_->reader->Next()) {
      if (IsSkippedMember(entry->name)) {
        ++skipped_;
      } else if (!archive_ && (IsMapOrScenario(entry->name) || IsPairedArrayName(entry->name))) {
        archive_ = Archive::Tar(std::move(tar_stream_), entry->offset);
        pass_->reader = archive_->NewReader();
      } else if (IsNamedMap(entry->name)) {
        ++skipped_;
      } else {
        given_ = entry->ordinal;
        ended_ = false;
        return entry;
      }
    }
    return std::nullopt;
  }

  // Damage within a member is reported by that member. False if nothing can be found after it.
  bool LeaveMember() {
    try {
      if (!pass_->reader->broken()) pass_->reader->Pass();
    } catch (const BadInput&) {
      // broken() tells how bad it is.
    }
    if (!pass_->reader->broken()) return true;
    if (!archive_ || archive_->kind() != ArchiveKind::kZip) return false;
    pass_->reader = archive_->NewReader();
    for (auto entry = pass_->reader->Next(); entry && entry->ordinal < given_;) {
      entry = pass_->reader->Next();
    }
    return true;
  }

  bool IsNamedMap(const std::string& member) {
    if (!named_maps_ && IsMapOrScenario(member)) FindNamedMaps();
    return named_maps_ && named_maps_->contains(member);
  }

  void FindNamedMaps() {
    named_maps_.emplace();
    const auto pass = std::make_shared<SharedPass>();
    pass->reader = archive_->NewReader();
    try {
      while (const std::optional<ArchiveEntry> entry = pass->reader->Next()) {
        if (IsSkippedMember(entry->name) || !IsScenarioName(BaseNameInArchive(entry->name)))
          continue;
        const Document scenario = MemberDocument(
            name_, archive_, entry->name, ContentOf(*entry, std::make_unique<MemberStream>(pass)));
        for (const std::string& map : MapsNamedBy(scenario)) {
          named_maps_->insert(PathBeside(entry->name, map));
        }
      }
    } catch (const BadInput&) {
      // The main pass reports it when it gets there.
    }
  }

  std::string name_;
  std::shared_ptr<Archive> archive_;
  std::shared_ptr<Bytes> tar_stream_;
  std::shared_ptr<SharedPass> pass_ = std::make_shared<SharedPass>();
  std::optional<std::set<std::string>> named_maps_;
  int64_t given_ = -1;  // The ordinal of the last member.
  int64_t skipped_ = 0;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<Members> MembersOfZip(const std::string& name, std::shared_ptr<Archive> archive) {
  return std::make_unique<ArchiveMembers>(name, std::move(archive));
}

std::unique_ptr<Members> MembersOfTar(const Document& tar) {
  if (!tar.bytes->size()) return std::make_unique<ArchiveMembers>(tar.name, tar.bytes);
  return std::make_unique<ArchiveMembers>(tar.name, Archive::Tar(tar.bytes, 0));
}

std::optional<Document> MemberNamed(const std::string& name,
                                    const std::shared_ptr<Archive>& archive,
                                    const std::string& member) {
  std::shared_ptr<Bytes> bytes = archive->Open(member);
  if (!bytes) return std::nullopt;
  return MemberDocument(name, archive, member, std::move(bytes));
}

}  // namespace bitmaze
