package dev.narrows.spark.client;

import dev.narrows.spark.columns.EncodedBatches;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.types.DataType;

/**
 * Rows that a plan reads as its {@code dev.narrows.Input} of the same position.
 *
 * @param batches as {@link EncodedBatches} makes them. It is asked once, when the inputs before it
 *     have been sent.
 */
public record Input(List<DataType> types, Supplier<Iterator<byte[]>> batches) {}
