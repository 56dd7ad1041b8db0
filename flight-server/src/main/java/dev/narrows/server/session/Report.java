package dev.narrows.server.session;

import dev.narrows.executor.operator.result.ArrowTypes;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.types.pojo.Schema;

/** A statement whose few rows of text are all there once its work is done. */
record Report(List<String> columns, Function<Query, List<List<String>>> work) implements Action {
  static Report ofEffect(Consumer<Query> effect) {
    return new Report(
        List.of(),
        query -> {
          effect.accept(query);
          return List.of();
        });
  }

  @Override
  public Schema schema() {
    return ArrowTypes.schema(columns.stream().map(name -> new Field(name, Type.STRING)).toList());
  }

  @Override
  public Rows run(Query query, Consumer<Schema> check, BufferAllocator allocator) {
    return Rows.listed(schema(), work.apply(query), allocator);
  }
}
