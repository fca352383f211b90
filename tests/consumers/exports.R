# Run in a folder of exports, with the number of attempts as its argument.
attempts <- as.integer(commandArgs(trailingOnly = TRUE))
open <- function(reader, path) {
  reader(path, fileEncoding = "UTF-8-BOM", colClasses = c(participant_id = "character"), na.strings = "")
}

moves <- open(read.csv, "csv/moves.csv")
trials <- open(read.csv, "csv/trials.csv")
sessions <- open(read.csv, "csv/summary.csv")
stopifnot(
  nrow(moves) == attempts, nrow(trials) == 46, nrow(sessions) == 10,
  names(moves)[1] == "session_id",
  is.double(moves$latency_ms), is.integer(moves$optimal), is.character(moves$state_after),
  is.integer(trials$solved), is.double(trials$efficiency), is.numeric(sessions$age),
  all(c("007", "被试") %in% sessions$participant_id),
  sum(is.na(moves$latency_ms)) == 4,
  identical(moves, open(read.csv2, "csv2/moves.csv")),
  identical(trials, open(read.csv2, "csv2/trials.csv")),
  identical(sessions, open(read.csv2, "csv2/summary.csv"))
)
cat("all checked\n")
