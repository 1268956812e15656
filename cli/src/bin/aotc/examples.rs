//! The examples that end each page of `--help`. A test runs every one of them, in this order.

pub const OVERVIEW: &str = "\
Examples:
  aotc run main.ts                    # compile it and run it
  aotc build main.ts                  # write main.wasm
  aotc build main.ts --target x86_64  # write ./main
  aotc help build                     # the options of a command, with more examples";

pub const BUILD: &str = "\
Examples:
  aotc build main.ts                          # write main.wasm
  aotc build main.ts --target x86_64 -o tool  # a static executable
  aotc build main.ts -Os --trim               # as small as it gets
  aotc build api.ts --lib --component         # a component with the file's functions
  aotc build main.ts --define 'process.env.NODE_ENV=\"production\"'";

pub const RUN: &str = "\
Examples:
  aotc run main.ts -- one two                        # pass it arguments
  aotc run main.ts --target x86_64                   # natively, in no sandbox
  aotc run main.ts --dir . --env HOME --timeout 10s  # open the sandbox, and limit the time
  aotc run main.wasm --stats                         # a module built earlier, with its counters
  aotc run api.ts --invoke 'greet(\"Ada\")'            # call one function";

pub const DIFF: &str = "\
Examples:
  aotc diff main.ts
  aotc diff main.ts --disable-pass escape  # is that pass at fault?";

pub const PROFILE: &str = "\
Examples:
  aotc profile main.ts -o main.profile -- typical arguments
  aotc build main.ts --profile main.profile";

pub const EXPLAIN: &str = "\
Examples:
  aotc explain main.ts                   # the costliest lines
  aotc explain main.ts --all --packages  # every remark, in node_modules too
  aotc explain main.ts --html main.html  # the source beside the IR and the final code";

pub const COMPLETIONS: &str = "\
Examples:
  source <(aotc completions bash)    # in ~/.bashrc
  aotc completions zsh > _aotc       # in a folder of $fpath
  aotc completions fish > aotc.fish  # in ~/.config/fish/completions";
