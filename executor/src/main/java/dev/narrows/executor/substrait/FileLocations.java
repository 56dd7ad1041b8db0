package dev.narrows.executor.substrait;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.FileOptions;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.type.Field;
import dev.narrows.extensions.proto.ReadOptions;
import io.substrait.proto.NamedStruct;
import io.substrait.proto.ReadRel;
import io.substrait.proto.ReadRel.LocalFiles;
import io.substrait.proto.ReadRel.LocalFiles.FileOrFiles;
import java.util.List;

/** Reads the items of {@code local_files}. */
public final class FileLocations {
  private FileLocations() {}

  static List<Location> of(ReadRel read) {
    LocalFiles files = read.getLocalFiles();
    Refusal.require(files.getItemsCount() > 0, "A local_files has no items");
    return files.getItemsList().stream()
        .map(item -> of(item).withOptions(optionsOf(item, read.getBaseSchema())))
        .toList();
  }

  public static FileOptions options(ReadOptions message) {
    FileOptions options = FileOptions.NONE;
    for (ReadOptions.Option option : message.getOptionsList()) {
      options = options.with(option.getName(), option.getValue());
    }
    return options;
  }

  private static FileOptions optionsOf(FileOrFiles item, NamedStruct schema) {
    return switch (item.getFileFormatCase()) {
      case FILEFORMAT_NOT_SET -> FileOptions.NONE;
      case PARQUET -> format("parquet");
      case ARROW -> format("arrow");
      case ORC -> format("orc");
      case TEXT -> optionsOfText(item.getText(), schema);
      case EXTENSION -> options(unpack(item.getExtension()));
      case DWRF -> throw Refusal.ofKind("file format", item.getFileFormatCase());
    };
  }

  /** Its columns are those of the schema, by their places. */
  private static FileOptions optionsOfText(
      FileOrFiles.DelimiterSeparatedTextReadOptions text, NamedStruct schema) {
    if (!text.getEscape().isEmpty() && !text.getEscape().equals(text.getQuote())) {
      throw QueryException.unsupported("An escape character in text files");
    }
    FileOptions options =
        format("csv")
            .with("delim", text.getFieldDelimiter())
            .with("quote", text.getQuote())
            .with("header", "false")
            .with("skip", Long.toUnsignedString(text.getHeaderLinesToSkip()))
            // No field without quotes is a line end, so then none is NULL.
            .with("nullstr", text.hasValueTreatedAsNull() ? text.getValueTreatedAsNull() : "\n");
    for (Field column : SubstraitTypes.fields(schema)) {
      options = options.with("columns." + column.name(), column.type().toString());
    }
    return options;
  }

  private static ReadOptions unpack(Any extension) {
    if (!extension.is(ReadOptions.class)) {
      throw QueryException.unsupported("The file format " + extension.getTypeUrl());
    }
    try {
      return extension.unpack(ReadOptions.class);
    } catch (InvalidProtocolBufferException e) {
      throw Refusal.invalid("The bytes are not a ReadOptions: " + e.getMessage());
    }
  }

  private static FileOptions format(String name) {
    return FileOptions.NONE.with(FileOptions.FORMAT, name);
  }

  // The partition_index only groups items for engines that run each group apart.
  private static Location of(FileOrFiles item) {
    Location location =
        switch (item.getPathTypeCase()) {
          case URI_PATH -> Location.parse(item.getUriPath(), false);
          case URI_FILE -> Location.parse(item.getUriFile(), false);
          case URI_FOLDER -> Location.parse(item.getUriFolder(), false);
          case URI_PATH_GLOB -> Location.parse(item.getUriPathGlob(), true);
          case PATHTYPE_NOT_SET -> throw Refusal.ofKind("path", item.getPathTypeCase());
        };
    // Both numbers are unsigned, and a length that is not given reads as zero.
    long start = item.getStart() < 0 ? Long.MAX_VALUE : item.getStart();
    long length = item.getLength();
    boolean toTheEnd = length <= 0 || length > Long.MAX_VALUE - start;
    return location.withRange(start, toTheEnd ? Long.MAX_VALUE : start + length);
  }
}
