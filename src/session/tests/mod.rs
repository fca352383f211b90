mod gestures;
mod rules;
