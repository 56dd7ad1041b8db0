package dev.narrows.executor.profile;

import dev.narrows.executor.memory.MemoryGauge;
import dev.narrows.executor.plan.Origin;
import dev.narrows.executor.plan.Origins;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.spill.Workspace;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The meters of one run. Stages run one after another, so it also knows whose stages are running:
 * those of the operator that was last entered and not yet left.
 */
public final class Profiler {
  private record Account(Meter meter, Workspace workspace) {}

  /** The operators whose origins have one alias. */
  private record Group(List<Meter> meters, MemoryGauge memory) {}

  private final Workspace query;
  private final MemoryGauge memory = new MemoryGauge(null);
  private final IdentityHashMap<Relation, Account> accounts = new IdentityHashMap<>();
  private final Map<String, Group> groups = new HashMap<>();
  private final Account result;
  private final Deque<Account> entered = new ArrayDeque<>();
  private final @Nullable Attribution attribution;

  private record Attribution(Relation root, Origins origins, Map<Origin, RowSources.Source> rows) {}

  /** One that measures nothing, at no cost. */
  public Profiler(Workspace query) {
    this.query = query;
    result = new Account(Meter.OFF, query);
    attribution = null;
  }

  /** The query has reserved no memory yet. */
  public Profiler(Workspace query, Relation root, Origins origins) {
    this.query = query;
    query.memory().watch(memory);
    result = newAccount(null);
    Owners owners = new Owners(root, origins);
    owners.trees().forEach(tree -> open(tree, owners));
    attribution = new Attribution(root, origins, RowSources.find(owners));
  }

  /** An operator that is not in the plan, since another made it up, counts as that other. */
  public void enter(Relation operator) {
    Account account = accountOf(operator);
    if (!account.equals(current())) {
      account.meter().add(Meter.Count.RUNS, 1);
    }
    entered.push(account);
  }

  /** Nothing is counted until this is left. */
  public void enterUncounted() {
    entered.push(new Account(Meter.OFF, query));
  }

  public void leave() {
    entered.pop();
  }

  /** That of the current operator, or else of the result. */
  public Meter meter() {
    return current().meter();
  }

  /** Where the current operator, or else the result, keeps its state. */
  public Workspace workspace() {
    return current().workspace();
  }

  /** Where an operator keeps its state, even if it is not the current one. */
  public Workspace workspaceOf(Relation operator) {
    return accountOf(operator).workspace();
  }

  /** The figures of a run that has ended. Nothing if it was not measured. */
  public Optional<QueryProfile> profile() {
    return Optional.ofNullable(attribution).map(this::profile);
  }

  private QueryProfile profile(Attribution plan) {
    List<Meter> meters =
        Stream.concat(Stream.of(result), accounts.values().stream()).map(Account::meter).toList();
    QueryProfile.Operator root = describe(plan.root(), new HashSet<>());
    Map<String, Figures> relations = new LinkedHashMap<>();
    for (Origin origin : plan.origins().all()) {
      Optional<Work> work =
          Optional.ofNullable(groups.get(origin.alias()))
              .map(group -> Work.of(group.meters(), group.memory()));
      OptionalLong rows =
          origin.equals(plan.origins().ofResult())
              ? OptionalLong.of(root.rows())
              : rows(plan.rows().get(origin));
      // An alias that is used twice stands for no one set of rows.
      relations.merge(
          origin.alias(),
          new Figures(rows, work),
          (_, _) -> new Figures(OptionalLong.empty(), work));
    }
    Work encoding = Work.of(List.of(result.meter()), result.meter().memory());
    return new QueryProfile(root.rows(), Work.of(meters, memory), encoding, root, relations);
  }

  private OptionalLong rows(RowSources.@Nullable Source source) {
    return source == null
        ? OptionalLong.empty()
        : OptionalLong.of(meterOf(source.operator()).get(source.count()));
  }

  private QueryProfile.Operator describe(Relation relation, Set<Integer> sharedSeen) {
    boolean isRepeat = relation instanceof Relation.Shared shared && !sharedSeen.add(shared.id());
    Meter meter = meterOf(relation);
    return new QueryProfile.Operator(
        relation,
        meter.get(Meter.Count.ROWS),
        Work.of(List.of(meter), meter.memory()),
        Activity.of(meter),
        Coverage.of(meter),
        isRepeat
            ? List.of()
            : relation.inputs().stream().map(input -> describe(input, sharedSeen)).toList());
  }

  private void open(Relation operator, Owners owners) {
    Origin owner = owners.of(operator).owner();
    if (owner == null) {
      accounts.put(operator, newAccount(null));
    } else {
      Group group =
          groups.computeIfAbsent(
              owner.alias(), _ -> new Group(new ArrayList<>(), new MemoryGauge(null)));
      Account account = newAccount(group.memory());
      group.meters().add(account.meter());
      accounts.put(operator, account);
    }
    if (!(operator instanceof Relation.Shared)) {
      operator.inputs().forEach(input -> open(input, owners));
    }
  }

  private Account newAccount(@Nullable MemoryGauge wider) {
    Meter meter = new Meter(wider);
    return new Account(
        meter,
        query.part(
            meter.partOf(query.memory()), bytes -> meter.add(Meter.Count.SPILLED_BYTES, bytes)));
  }

  private Meter meterOf(Relation operator) {
    return Objects.requireNonNull(accounts.get(operator)).meter();
  }

  private Account accountOf(Relation operator) {
    return accounts.getOrDefault(operator, current());
  }

  private Account current() {
    return entered.isEmpty() ? result : entered.getFirst();
  }
}
