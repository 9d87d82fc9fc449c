#include "io/read/record_visitor.h"

#include "io/read/messages.h"

namespace bitmaze {
namespace {

class RecordVisitor : public Job, public Sink {
 public:
  explicit RecordVisitor(const std::function<void(const Record&)>& visit) : visit_(visit) {}

  std::unique_ptr<Worker> NewWorker() override { return std::make_unique<IdleWorker>(); }
  void Commit(Batch& batch, bool /*whole*/) override {
    for (const Record& record : batch.records) visit_(record);
  }

 private:
  const std::function<void(const Record&)>& visit_;
};

}  // namespace

void VisitRecords(Source& source, int threads, const std::function<void(const Record&)>& visit) {
  RecordVisitor visitor(visit);
  RunPipeline(source, visitor, visitor, {.threads = threads});
}

void VisitRecordsWhile(Source& source, int threads,
                       const std::function<bool(const Record&)>& visit) {
  struct Enough {};
  try {
    VisitRecords(source, threads, [&](const Record& record) {
      if (!visit(record)) throw Enough();
    });
  } catch (const Enough&) {
    return;
  }
}

std::string ComplaintAbout(const Record& record, std::string_view cause) {
  Batch batch;
  Complain(record, cause, batch);
  return std::string(batch.messages.view());
}

}  // namespace bitmaze
