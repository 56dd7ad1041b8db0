package dev.narrows.translator.sql.algebra;

import dev.narrows.translator.sql.FileReference;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.type.RelDataType;

/** The rows of a file, a folder or a glob. */
public final class FileScan extends AbstractRelNode {
  private final FileReference files;

  public FileScan(RelOptCluster cluster, FileReference files, RelDataType row) {
    super(cluster, cluster.traitSet());
    this.files = files;
    this.rowType = row;
  }

  public FileReference files() {
    return files;
  }

  public boolean mayBeGlob() {
    return files.location().chars().anyMatch(character -> "*?[{".indexOf(character) >= 0);
  }
}
