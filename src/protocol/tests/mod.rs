mod answers;
mod forms;
mod manual;
mod orders;
mod reading;
mod refusals;
