mod enrolment;
mod recovery;
