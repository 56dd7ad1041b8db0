package dev.narrows.executor.substrait;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.Expression.Literal;
import dev.narrows.executor.plan.SparkFiles;
import dev.narrows.executor.plan.SparkRules;
import dev.narrows.executor.type.Field;
import dev.narrows.extensions.proto.SparkScan;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the message that {@code spark_scan.proto} describes. */
final class SparkReads {
  private static final Pattern FOLDER_URI = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*:.*/");

  private SparkReads() {}

  static SparkFiles of(Any detail) {
    SparkScan message;
    try {
      message = detail.unpack(SparkScan.class);
    } catch (InvalidProtocolBufferException e) {
      throw Refusal.invalid("The bytes are not a SparkScan: " + e.getMessage());
    }
    List<Field> partitionFields = SubstraitTypes.fields(message.getPartitionSchema());
    return new SparkFiles(
        SubstraitTypes.fields(message.getDataSchema()),
        partitionFields,
        message.getFoldersList().stream().map(folder -> folder(folder, partitionFields)).toList(),
        message.getSplitsList().stream()
            .map(split -> split(split, message.getFoldersCount()))
            .toList(),
        new SparkRules(
            message.getOrc(),
            message.getCaseSensitive(),
            !message.getWithoutWidening(),
            rebase(message.getDatetimeRebase()),
            rebase(message.getInt96Rebase()),
            message.getDefaultZone(),
            zone(message.getInt96Zone())),
        message.getHandle());
  }

  private static SparkFiles.Folder folder(SparkScan.Folder folder, List<Field> fields) {
    Refusal.require(
        folder.hasUri()
            ? FOLDER_URI.matcher(folder.getUri()).matches()
            : folder.getPath().startsWith("/"),
        "A folder needs an absolute path, or a URI that has a scheme and ends with a slash");
    List<Literal> values =
        folder.getPartitionValues().getFieldsList().stream().map(Literals::bind).toList();
    Refusal.require(
        values.stream()
            .map(Literal::type)
            .toList()
            .equals(fields.stream().map(Field::type).toList()),
        "A folder's partition_values must have the types of the partition_schema");
    return new SparkFiles.Folder(
        folder.hasUri() ? folder.getUri() : folder.getPath(),
        values.stream().map(Literal::value).toList());
  }

  private static SparkFiles.Split split(SparkScan.Split split, int folderCount) {
    Refusal.require(
        split.getFolder() >= 0 && split.getFolder() < folderCount, "A split's folder is missing");
    String name = split.getFileName();
    Refusal.require(
        !name.isEmpty() && !name.equals(".") && !name.equals("..") && !name.contains("/"),
        "A split's file_name must be a name in its folder");
    long end = split.getStart() + split.getLength();
    Refusal.require(
        split.getStart() >= 0 && end >= split.getStart(), "A split's range of bytes is impossible");
    return new SparkFiles.Split(
        split.getFolder(), name, split.getFileSize(), split.getStart(), end);
  }

  private static SparkRules.Rebase rebase(SparkScan.Rebase rebase) {
    return switch (rebase) {
      case CORRECTED -> SparkRules.Rebase.CORRECTED;
      case LEGACY -> SparkRules.Rebase.LEGACY;
      case EXCEPTION -> SparkRules.Rebase.EXCEPTION;
      case UNRECOGNIZED -> throw QueryException.unsupported("An unknown way to rebase");
    };
  }

  private static @Nullable ZoneId zone(String name) {
    try {
      return name.isEmpty() ? null : ZoneId.of(name);
    } catch (DateTimeException _) {
      throw Refusal.invalid("There is no time zone '" + name + "'");
    }
  }
}
