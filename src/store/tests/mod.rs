mod enrolment;
mod intrusions;
mod recovery;
