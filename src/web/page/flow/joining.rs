//! Asks the server what a link leads to, and starts or resumes the session that it gives.

use std::convert::Infallible;
use std::time::Duration;

use uuid::Uuid;

use super::{Flow, Stage};
use crate::base::english::counted;
use crate::engine::language::Phrase;
use crate::engine::log;
use crate::engine::plan::Plan;
use crate::engine::session::event::Header;
use crate::engine::session::{Consent, Input, Session};
use crate::engine::tower::{Distances, Problem};
use crate::player::host::{Clock, Log};
use crate::player::screens::consent::ConsentScreen;
use crate::player::screens::demo::{Demo, USUAL_DISKS};
use crate::player::time::HostTime;
use crate::player::view::Field;
use crate::player::{LiveSession, Player, Styling};
use crate::web::page::outbox::Outbox;
use crate::web::page::retry::Retry;
use crate::web::protocol::{self, Admission, Arrival, Greeting, Link, Refusal, Visitor};

/// How long a tab that has taken a session over waits for the last tab to notice, and to store its
/// last row.
const HANDOVER: Duration = Duration::from_millis(300);

/// The parameter of a link that asks for the demo.
const DEMO: &str = "demo";

/// A request that the page cannot go on without.
pub struct Call {
    path: &'static str,
    typed_id: Option<String>,
    request: Option<u32>,
    retry: Retry,
}

/// A session that the server has given, and that is about to run.
pub struct Joining {
    admission: Admission,
    step: Step,
}

enum Step {
    /// Waits for another tab to stop.
    TakingOver(HostTime),
    /// Waits until the server has the rows that this browser had kept. Its log is then asked for
    /// again.
    Delivering,
    /// Waits for the media. The searches for the plan's problems have been made.
    Loading(Vec<Distances>),
}

impl Call {
    pub fn hello(typed_id: Option<String>) -> Call {
        Call {
            path: protocol::HELLO,
            typed_id,
            request: None,
            retry: Retry::default(),
        }
    }

    fn enrol(typed_id: Option<String>) -> Call {
        Call {
            path: protocol::ENROL,
            ..Call::hello(typed_id)
        }
    }

    pub fn due(&self) -> Option<HostTime> {
        self.retry.due()
    }

    pub fn is_failing(&self) -> bool {
        self.retry.is_failing()
    }
}

impl Joining {
    pub fn session(&self) -> Uuid {
        self.admission.header.session_id
    }

    pub fn due(&self) -> Option<HostTime> {
        match self.step {
            Step::TakingOver(until) => Some(until),
            Step::Delivering | Step::Loading(_) => None,
        }
    }
}

impl Flow {
    pub(super) fn advance_call(&mut self) {
        let Stage::Calling(call) = &mut self.stage else {
            return;
        };
        let mut state = self.host.state();
        if call.retry.begin(state.now) {
            let visitor = Visitor {
                link: self.link.clone(),
                typed_id: call.typed_id.clone(),
                key: state.key.clone(),
                is_key_new: state.storage.key().is_none(),
            };
            call.request = Some(state.post(call.path, &visitor));
        }
    }

    pub(super) fn take_answer(&mut self, id: u32, body: Option<&str>) {
        let Stage::Calling(call) = &mut self.stage else {
            return;
        };
        if call.request != Some(id) {
            return;
        }
        let body = body.unwrap_or_default();
        self.typed_id.clone_from(&call.typed_id);
        if let Ok(greeting) = serde_json::from_str(body) {
            self.take_greeting(greeting);
        } else if let Ok(arrival) = serde_json::from_str(body) {
            self.arrive(arrival);
        } else {
            call.retry.fail(self.host.now());
        }
    }

    fn take_greeting(&mut self, greeting: Greeting) {
        let lobby = greeting.lobby;
        self.host.state().key = greeting.key;
        if greeting.link != self.link {
            self.link.clone_from(&greeting.link);
            self.host.state().commands.link = Some(greeting.link);
        }
        self.host.load(lobby.media.clone());
        self.styling = self.styling_of(&lobby.plan);
        let device = self.host.state().computer.device();
        let is_device_fit = device.is_some_and(|device| lobby.devices.contains(&device));
        let demo = self.demo().filter(|_| lobby.has_demo);
        self.lobby = Some(lobby);
        match (demo, greeting.arrival) {
            (Some(demo), _) => self.go_to(Stage::Demo(demo)),
            (None, ended @ Arrival::Ended(_)) => self.arrive(ended),
            (None, _) if !is_device_fit => self.stop(Phrase::WrongDevice),
            (None, arrival) => self.arrive(arrival),
        }
    }

    /// The demo that the link asks for, as `demo` or with a number of disks as `demo=5`.
    fn demo(&self) -> Option<Demo> {
        let link = Link::parse(&self.link);
        let disks = link.get(DEMO).and_then(|disks| disks.parse().ok());
        let disks = disks.unwrap_or(USUAL_DISKS).max(1);
        link.has(DEMO).then(|| Demo::new(Problem::classic(disks)))
    }

    fn styling_of(&self, plan: &Plan) -> Styling {
        Styling::new(&plan.setup, self.host.state().library.picture_sizes())
    }

    fn arrive(&mut self, arrival: Arrival) {
        match arrival {
            Arrival::NeedsId => self.go_to(Stage::AskingId(Field::default())),
            Arrival::New(newcomer) => {
                self.newcomer = Some(*newcomer);
                self.welcome();
            }
            Arrival::Unfinished => self.go_to(Stage::Returning),
            Arrival::Admitted(admission) => self.join(*admission),
            Arrival::Ended(farewell) => self.end(farewell),
            Arrival::Refused(refusal) => self.refuse(refusal),
        }
    }

    /// An ID that may have been mistyped can be typed again.
    fn refuse(&mut self, refusal: Refusal) {
        let reason = match refusal {
            Refusal::UnfitId => Phrase::IdUnfit,
            Refusal::Unavailable => Phrase::IdUnavailable,
            Refusal::Full => return self.stop(Phrase::StudyFull),
            Refusal::Fault => return self.stop(Phrase::CannotGoOn),
        };
        if self.typed_id.is_none() && refusal != Refusal::UnfitId {
            return self.stop(reason);
        }
        let mut field = Field::new(self.typed_id.take().unwrap_or_default());
        field.complaint = Some(self.styling.say(reason));
        self.go_to(Stage::AskingId(field));
    }

    /// Leads a newcomer to the consent pages, or without any to their session.
    pub(super) fn welcome(&mut self) {
        let (Some(lobby), Some(newcomer)) = (&self.lobby, &self.newcomer) else {
            return;
        };
        let consent =
            consent_stage(&lobby.plan, &newcomer.header).filter(|_| !newcomer.has_consented);
        let needs_press = consent.is_none() || lobby.plan.has_sound();
        if needs_press && !self.has_pressed {
            return self.go_to(Stage::Ready);
        }
        match consent {
            Some(stage) => self.go_to(stage),
            None => self.enrol(),
        }
    }

    /// The key is stored before it is first used, so that a lost reply cannot lock anybody out.
    pub(super) fn enrol(&mut self) {
        let mut state = self.host.state();
        // Another tab may have stored a key since this one was opened.
        let key = state.storage.key().unwrap_or(&state.key).clone();
        state.key.clone_from(&key);
        state.storage.set_key(key);
        drop(state);
        self.go_to(Stage::Calling(Call::enrol(self.typed_id.clone())));
    }

    fn join(&mut self, admission: Admission) {
        let session = admission.header.session_id;
        let mut state = self.host.state();
        state.set_wall_time(admission.now);
        let tab = state.tab.clone();
        let is_anothers = state
            .storage
            .owner(session)
            .is_some_and(|owner| *owner != tab);
        let has_rows_waiting = state.outbox.first_waiting(session).is_some();
        let handed_over = state.now + HANDOVER;
        state.storage.set_owner(session, tab);
        drop(state);
        let step = if is_anothers {
            Step::TakingOver(handed_over)
        } else if has_rows_waiting {
            Step::Delivering
        } else {
            // A reload before the first row was stored has taken the agreement with it.
            let needs_agreement = admission.rows.is_empty() && self.agreement.is_none();
            let consent = consent_stage(&admission.plan, &admission.header);
            if let Some(stage) = consent.filter(|_| needs_agreement) {
                return self.go_to(stage);
            }
            self.host.load(admission.media.clone());
            Step::Loading(admission.plan.prepare())
        };
        self.go_to(Stage::Joining(Box::new(Joining { admission, step })));
    }

    pub(super) fn advance_joining(&mut self) {
        let may_start = self.obstacle().is_none() && self.host.state().is_visible;
        let Stage::Joining(joining) = &mut self.stage else {
            return;
        };
        let mut guard = self.host.state();
        let state = &mut *guard;
        if joining.due().is_some_and(|due| due <= state.now) {
            state.outbox.adopt(&state.storage);
            joining.step = Step::Delivering;
        }
        let is_delivered = state.outbox.first_waiting(joining.session()).is_none();
        drop(guard);
        match joining.step {
            Step::Delivering if is_delivered => self.enrol(),
            Step::Loading(_) if may_start => self.start(),
            _ => {}
        }
    }

    fn start(&mut self) {
        let stopped = Stage::Stopped(Phrase::CannotGoOn);
        let Stage::Joining(joining) = std::mem::replace(&mut self.stage, stopped) else {
            return;
        };
        let id = joining.session();
        let Joining { admission, step } = *joining;
        let records = log::decode_from(1, admission.rows.as_bytes());
        let (Step::Loading(searches), Ok(records)) = (step, records) else {
            return;
        };
        let styling = self.styling_of(&admission.plan);
        let ran_until = self.host.state().storage.ran_until(id, records.len());
        self.host.state().begin_playing(id, records.len());
        let agreement = self.agreement.take();
        let host = || Box::new(self.host.clone());
        let Ok(live) = LiveSession::open::<Infallible>(searches, host(), host(), |now| {
            let Admission {
                plan, header, id, ..
            } = admission;
            let session = if records.is_empty() {
                Session::start_after(agreement, plan, header, now)
            } else {
                Session::resume(
                    plan,
                    header,
                    id,
                    records,
                    ran_until.unwrap_or_default(),
                    now,
                )
            };
            Ok((session, host() as Box<dyn Log>))
        });
        self.stage = Stage::Playing(Box::new(Player::new(live, styling, None)));
        self.log_earlier_faults(id);
    }

    /// Logs what went wrong while the session was not running, and so had no log to take it.
    fn log_earlier_faults(&mut self, session: Uuid) {
        let refused = Outbox::take_refused(session, &mut self.host.state().storage);
        if refused > 0 {
            let rows = counted(refused, "row");
            let fault = format!("the server refused {rows}, which only the browser has kept");
            self.give(Input::Fault(fault));
        }
        let has_storage_failed = self.host.state().storage.has_failed();
        if has_storage_failed {
            self.log_storage_failure();
        }
    }
}

fn consent_stage(plan: &Plan, header: &Header) -> Option<Stage> {
    let consent = Consent::of(plan, header.clone())?;
    Some(Stage::Consent(Box::new(ConsentScreen::new(consent))))
}
