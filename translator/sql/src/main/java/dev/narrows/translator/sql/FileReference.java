package dev.narrows.translator.sql;

import dev.narrows.extensions.proto.ReadOptions;

/** A file, a folder or a glob as a query wrote it. Only the executor knows where it leads. */
public record FileReference(String location, ReadOptions options) {}
