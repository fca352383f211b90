mod answers;
mod forms;
mod manipulations;
mod manual;
mod orders;
mod reading;
mod refusals;
mod towers;
