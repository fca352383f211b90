# Checks that R reads the exports in the current folder. The argument is the expected number of attempts.
attempts <- as.integer(commandArgs(trailingOnly = TRUE))
open <- function(reader, path) {
  reader(path, fileEncoding = "UTF-8-BOM", colClasses = c(participant_id = "character"), na.strings = "")
}

moves <- open(read.csv, "csv/moves.csv")
trials <- open(read.csv, "csv/trials.csv")
sessions <- open(read.csv, "csv/summary.csv")
stopifnot(
  nrow(moves) == attempts, nrow(trials) == 46, nrow(sessions) == 10,
  names(moves)[1] == "participant_id",
  is.double(moves$latency_ms), is.integer(moves$optimal), is.character(moves$state_after),
  is.integer(trials$solved), is.double(trials$efficiency), is.numeric(sessions$age),
  all(c("007", "被试") %in% sessions$participant_id),
  sum(is.na(moves$latency_ms)) == 4,
  identical(moves, open(read.csv2, "csv2/moves.csv")),
  identical(trials, open(read.csv2, "csv2/trials.csv")),
  identical(sessions, open(read.csv2, "csv2/summary.csv"))
)

# haven refuses a name that SPSS does not take.
wide <- read.csv("wide/wide.csv", fileEncoding = "UTF-8-BOM", na.strings = "", check.names = FALSE, colClasses = c(participant_id = "character"))
haven::write_sav(wide, "wide.sav")
scored <- subset(trials, practice == 0 & !is.na(solved))
by_block <- aggregate(moves ~ participant_id + block, scored, sum)
in_wide <- mapply(function(id, block) wide[wide$participant_id == id, paste0("moves_", block, "_v1")], by_block$participant_id, by_block$block)
stopifnot(
  identical(names(haven::read_sav("wide.sav")), names(wide)),
  identical(wide$participant_id, sessions$participant_id),
  identical(wide$age_v1, sessions$age),
  nrow(by_block) == 15, in_wide == by_block$moves
)
cat("all checked\n")
