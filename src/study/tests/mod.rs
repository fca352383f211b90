mod answers;
mod loading;
mod manipulations;
mod manual;
mod orders;
mod refusals;
mod towers;
mod visits;
