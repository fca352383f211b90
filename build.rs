//! Gives the Windows program its icon, and the name and version that Explorer shows.

const ICON: &str = "packaging/hanoi-lab.ico";

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed={ICON}");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    winresource::WindowsResource::new()
        .set_icon(ICON)
        .set("ProductName", "Hanoi Lab")
        .set("FileDescription", "Hanoi Lab")
        .compile()
}
