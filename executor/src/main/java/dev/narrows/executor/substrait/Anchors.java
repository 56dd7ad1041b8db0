package dev.narrows.executor.substrait;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.narrows.executor.plan.Column;
import io.substrait.proto.Expression.FieldReference.OuterReference;
import io.substrait.proto.Rel;
import io.substrait.proto.RelCommon;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The relations that outer references name by their {@code rel_anchor}. */
final class Anchors {
  /** What a reference to an anchor reads. */
  sealed interface Target {}

  /** The output of a relation that is bound. */
  record Output(List<Column> fields) implements Target {}

  /** The row of a relation that the reference is inside, at this depth of subqueries. */
  record Enclosing(int depth) implements Target {}

  private final Map<Integer, Target> targets = new HashMap<>();
  private final Map<Integer, Rel> owners = new HashMap<>();

  /** A correlated subtree is bound for each reference to it, so a relation may come again. */
  void open(Rel rel, int depth) {
    int anchor = anchorOf(rel);
    if (anchor == 0) {
      return;
    }
    if (!owners.computeIfAbsent(anchor, _ -> rel).equals(rel)) {
      throw Refusal.invalid("The rel_anchor " + anchor + " is declared twice");
    }
    targets.put(anchor, new Enclosing(depth));
  }

  void close(Rel rel, Bound bound) {
    if (!targets.isEmpty()) {
      targets.replace(anchorOf(rel), new Output(bound.fields()));
    }
  }

  /** Whether a tree that is yet to be bound refers to a relation outside it. */
  boolean areReadBy(Rel tree) {
    return !targets.isEmpty()
        && PlanWalker.find(tree, OuterReference.class).stream()
            .anyMatch(
                reference -> targets.containsKey(VersionedField.REL_REFERENCE.intIn(reference)));
  }

  Target find(int anchor) {
    Target target = targets.get(anchor);
    if (target == null) {
      throw Refusal.invalid("The rel_reference " + anchor + " names no enclosing relation");
    }
    return target;
  }

  /** Zero if it has none. */
  private static int anchorOf(Rel rel) {
    return VersionedField.REL_ANCHOR.intIn(commonOf(rel));
  }

  static RelCommon commonOf(Rel rel) {
    List<Object> kinds = new ArrayList<>(rel.getAllFields().values());
    VersionedField.in(rel).forEach(field -> kinds.addAll(field.messagesIn(rel)));
    for (Object kind : kinds) {
      Message message = (Message) kind;
      FieldDescriptor common = message.getDescriptorForType().findFieldByName("common");
      if (common != null) {
        return (RelCommon) message.getField(common);
      }
    }
    return RelCommon.getDefaultInstance();
  }
}
