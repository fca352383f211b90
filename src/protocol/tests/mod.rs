mod answers;
mod manual;
mod orders;
mod reading;
