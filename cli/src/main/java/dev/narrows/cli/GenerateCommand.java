package dev.narrows.cli;

import dev.narrows.fixtures.plans.PlanFixtures;
import dev.narrows.fixtures.progress.Progress;
import dev.narrows.fixtures.tpcds.TpcdsGenerator;
import dev.narrows.fixtures.tpch.TpchGenerator;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "generate",
    description = "Write sample data as Parquet files, or sample plans.",
    synopsisSubcommandLabel = "KIND",
    subcommands = {
      GenerateCommand.Tpch.class,
      GenerateCommand.Tpcds.class,
      GenerateCommand.Fixtures.class
    })
final class GenerateCommand {
  @Command(
      name = "tpch",
      description = {
        "Write the eight TPC-H tables. No file is overwritten.",
        "lineitem has 6 million rows for each unit of scale."
      })
  static final class Tpch extends Tables {
    Tpch() {
      super("TPC-H", TpchGenerator::generate);
    }
  }

  @Command(
      name = "tpcds",
      description = {
        "Write the 24 TPC-DS tables. No file is overwritten.",
        "store_sales has 2.9 million rows for each unit of scale."
      })
  static final class Tpcds extends Tables {
    Tpcds() {
      super("TPC-DS", TpcdsGenerator::generate);
    }
  }

  @Command(
      name = "fixtures",
      description = "Write Substrait plans with their expected rows. No file is overwritten.")
  static final class Fixtures extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "Where to write; made if it is missing.")
    private Path directory;

    @Override
    void run(Terminal terminal) throws IOException {
      PlanFixtures.write(directory);
      terminal.print("Wrote the fixtures to " + directory + "\n");
    }
  }

  interface Generator {
    void generate(double scale, Path directory, Progress progress) throws IOException;
  }

  abstract static class Tables extends Subcommand {
    @Option(names = "--scale", paramLabel = "N", description = "The scale factor. Default: 1.")
    private double scale = 1;

    @Parameters(paramLabel = "DIR", description = "Where to write; made if it is missing.")
    private Path directory;

    private final String title;
    private final Generator generator;

    Tables(String title, Generator generator) {
      this.title = title;
      this.generator = generator;
    }

    @Override
    void run(Terminal terminal) throws IOException {
      Progress progress = new Progress();
      try (var _ = terminal.showProgress(title, progress::fraction)) {
        generator.generate(scale, directory, progress);
      } catch (IllegalArgumentException badScale) {
        throw usageError(String.valueOf(badScale.getMessage()));
      }
      terminal.print("Wrote the " + title + " tables to " + directory + "\n");
    }
  }
}
