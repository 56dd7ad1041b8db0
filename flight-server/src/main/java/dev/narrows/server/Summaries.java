package dev.narrows.server;

import dev.narrows.executor.profile.QueryProfile;
import dev.narrows.executor.profile.Work;
import dev.narrows.extensions.proto.ExchangeSummary;
import dev.narrows.extensions.proto.Figures;

/** A profile as the last message of an {@link Exchange}. */
final class Summaries {
  private Summaries() {}

  /** The inputs were stored before the run, so only the total has what they spilled. */
  static ExchangeSummary of(QueryProfile profile, long spilledInputBytes) {
    Figures.Builder total = toProto(profile.total()).setRows(profile.rows());
    total.setSpilledBytes(total.getSpilledBytes() + spilledInputBytes);
    ExchangeSummary.Builder summary = ExchangeSummary.newBuilder().setTotal(total);
    profile
        .relations()
        .forEach(
            (alias, figures) -> {
              Figures.Builder proto =
                  figures.work().map(Summaries::toProto).orElseGet(Figures::newBuilder);
              figures.rows().ifPresent(proto::setRows);
              summary.putRelations(alias, proto.build());
            });
    return summary.build();
  }

  private static Figures.Builder toProto(Work work) {
    return Figures.newBuilder()
        .setNanoseconds(work.nanoseconds())
        .setRowsRead(work.rowsRead())
        .setBytesRead(work.bytesRead())
        .setBytesSkipped(work.bytesSkipped())
        .setPeakMemoryBytes(work.peakMemoryBytes())
        .setSpilledBytes(work.spilledBytes());
  }
}
