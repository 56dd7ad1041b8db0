package dev.narrows.executor.substrait;

import com.google.protobuf.Any;
import dev.narrows.executor.plan.Catalog;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.type.Field;
import dev.narrows.extensions.proto.Input;
import dev.narrows.extensions.proto.SparkScan;
import io.substrait.proto.ReadRel;
import java.util.List;

/** Finds the table that a read names. */
public final class ReadSources {
  private ReadSources() {}

  /** The table's fields that have the names of the base schema, whatever types that gives them. */
  public static List<Field> fieldsNamed(ReadRel read, Catalog catalog) {
    Table table = table(read, catalog);
    StoredFields stored = new StoredFields(table);
    return read.getBaseSchema().getNamesList().stream()
        .map(name -> table.fields().get(stored.positionOf(name)))
        .toList();
  }

  /** Whether the rows come from files. */
  static boolean isScan(ReadRel read) {
    return read.hasNamedTable()
        || read.hasLocalFiles()
        || read.getExtensionTable().getDetail().is(SparkScan.class)
        || ExtensionBinder.inputOf(read.getExtensionTable().getDetail()).getByName();
  }

  static Table table(ReadRel read, Catalog catalog) {
    return switch (read.getReadTypeCase()) {
      case NAMED_TABLE -> {
        List<String> names = read.getNamedTable().getNamesList();
        Refusal.require(!names.isEmpty(), "A named_table has no names");
        yield catalog.table(List.copyOf(names));
      }
      case LOCAL_FILES -> catalog.files(FileLocations.of(read));
      case EXTENSION_TABLE -> {
        Any detail = read.getExtensionTable().getDetail();
        yield detail.is(Input.class)
            ? catalog.input(ExtensionBinder.inputOf(detail).getIndex())
            : catalog.files(SparkReads.of(detail));
      }
      default -> throw Refusal.ofKind("read source", read.getReadTypeCase());
    };
  }
}
