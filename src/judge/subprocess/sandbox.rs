//! The bubblewrap sandbox: what an entry can see, and as whom it runs.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::entry_folder::EntryFolder;
use super::process;
use super::usage::MAX_TASKS;
use crate::judge::limits::CaseLimits;

/// Where an entry finds its own files.
pub const FOLDER: &str = "/entry";
/// Installed software, shown read-only to every entry.
const SYSTEM: [&str; 8] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/gnu/store",
];
const SETTINGS: [&str; 3] = ["/etc/ld.so.cache", "/etc/alternatives", "/etc/localtime"];
const SCRATCH_BYTES: usize = 64 << 20;

pub fn is_system(path: &Path) -> bool {
    SYSTEM
        .iter()
        .chain(&SETTINGS)
        .any(|folder| path.starts_with(folder))
}

/// What one command sees besides the system.
pub(super) struct View<'a> {
    pub folder: &'a EntryFolder,
    pub is_writable: bool,
    pub shown: &'a [PathBuf],
    /// Links to make, and where each leads.
    pub links: &'a [(PathBuf, PathBuf)],
    /// These are hidden even if they lie within something shown, as /usr/src/app does.
    pub private: &'a [PathBuf],
}

#[derive(Clone)]
pub struct Sandbox {
    bwrap: PathBuf,
    /// What bubblewrap needs to be told about users.
    identity: Vec<&'static str>,
    /// Commands that run inside, each starting the next.
    wrappers: Vec<OsString>,
    prlimit: PathBuf,
    limits_tasks: bool,
    sizes_scratch: bool,
}

impl Sandbox {
    /// The tightest arrangement that works on this machine, or why there is none.
    pub fn probe() -> Result<Self, String> {
        if !cfg!(target_os = "linux") {
            return Err("the sandbox needs Linux".into());
        }
        let bwrap = which::which("bwrap")
            .map_err(|_| "the sandbox needs bubblewrap (Debian: bubblewrap)".to_owned())?;
        let prlimit =
            system_tool("prlimit").ok_or("the sandbox needs prlimit (Debian: util-linux)")?;

        let mut identities = Vec::from_iter(as_nobody());
        // An older bubblewrap refuses `--disable-userns`, and the next arrangement is tried.
        identities.push((vec!["--unshare-user", "--disable-userns"], Vec::new()));
        identities.push((vec!["--unshare-user-try"], Vec::new()));

        let mut complaint = String::new();
        for (identity, wrappers) in identities {
            // Before Linux 5.14 the limit counts all of the user's tasks, and nothing could fork.
            // A setuid bubblewrap offers --size, and then refuses it.
            let choices = [(true, true), (false, true), (true, false), (false, false)];
            for (limits_tasks, sizes_scratch) in choices {
                let sandbox = Self {
                    bwrap: bwrap.clone(),
                    identity: identity.clone(),
                    wrappers: wrappers.clone(),
                    prlimit: prlimit.clone(),
                    limits_tasks,
                    sizes_scratch,
                };
                match sandbox.try_out() {
                    Ok(()) => return Ok(sandbox),
                    Err(why) => complaint = why,
                }
            }
        }
        let setting = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
        let advice = match std::fs::read_to_string(setting).is_ok_and(|it| it.trim() == "1")
            || complaint.contains("uid map")
            || complaint.contains("RTM_NEWADDR")
        {
            true => {
                ": on Ubuntu 24.04, load the AppArmor profile bwrap-userns-restrict, from the package apparmor-profiles"
            }
            false => "",
        };
        Err(format!(
            "bubblewrap cannot make a sandbox here ({complaint}){advice}"
        ))
    }

    fn try_out(&self) -> Result<(), String> {
        let limits = CaseLimits::default();
        let folder = EntryFolder::new().map_err(|error| error.to_string())?;
        let view = View {
            folder: &folder,
            is_writable: false,
            shown: &[],
            links: &[],
            private: &[],
        };
        let mut command = self.command(&view);
        command
            .env_clear()
            .args(["/bin/sh", "-c", "(echo ready) && :"]);
        let finished =
            process::run(command, Vec::new(), &limits, None).map_err(|error| error.to_string())?;
        if finished.output == b"ready\n" {
            return Ok(());
        }
        Err(finished
            .errors
            .lines()
            .next()
            .unwrap_or("it says nothing")
            .to_owned())
    }

    /// A command that runs, in a new sandbox, whatever arguments are added to it.
    pub fn command(&self, view: &View) -> Command {
        let mut command = Command::new(&self.bwrap);
        command
            .args([
                "--unshare-ipc",
                "--unshare-pid",
                "--unshare-net",
                "--unshare-uts",
            ])
            .args(["--unshare-cgroup-try", "--hostname", "sandbox"])
            .args(["--die-with-parent", "--new-session", "--cap-drop", "ALL"])
            .args(&self.identity)
            .args(["--proc", "/proc", "--dev", "/dev"]);
        for scratch in ["/tmp", "/dev/shm"] {
            if self.sizes_scratch {
                command.args(["--size", &SCRATCH_BYTES.to_string()]);
            }
            command.args(["--perms", "1777", "--tmpfs", scratch]);
        }
        mount(&mut command, view);
        command
            .arg("--ro-bind")
            .arg(view.folder.accounts())
            .arg("/etc/passwd");
        command
            .arg(if view.is_writable {
                "--bind"
            } else {
                "--ro-bind"
            })
            .arg(view.folder.path())
            .args([FOLDER, "--remount-ro", "/dev", "--remount-ro", "/"])
            .args([
                "--chdir",
                if view.is_writable { FOLDER } else { "/tmp" },
                "--",
            ])
            .args(&self.wrappers);

        // Memory has no hard limit: that would count what a golfer's huge array never touches.
        command.arg(&self.prlimit).arg("--core=0");
        let (most_tasks, most_file_bytes) = own_hard_limits();
        if self.limits_tasks {
            // The parent enforces the real limit. This looser one holds between two of its
            // measurements.
            command.arg(format!("--nproc={}", most_tasks.min(2 * MAX_TASKS as u64)));
        }
        if view.is_writable {
            command.arg(format!(
                "--fsize={}",
                most_file_bytes.min(SCRATCH_BYTES as u64)
            ));
        }
        command.arg("--");
        command
    }
}

/// This process's hard limits on tasks and on a file's size. No child may be given more.
fn own_hard_limits() -> (u64, u64) {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        let most = |resource| getrlimit(resource).maximum.unwrap_or(u64::MAX);
        (most(Resource::Nproc), most(Resource::Fsize))
    }
    #[cfg(not(target_os = "linux"))]
    (u64::MAX, u64::MAX)
}

fn mount(command: &mut Command, view: &View) {
    let system = SYSTEM.iter().chain(&SETTINGS).map(Path::new);
    let shown: Vec<&Path> = system
        .chain(view.shown.iter().map(PathBuf::as_path))
        .chain(view.links.iter().map(|(link, _)| link.as_path()))
        .collect();
    let is_exposed = |path: &&Path| {
        shown
            .iter()
            .any(|shown| path.starts_with(shown) && path != shown)
    };
    let covered: Vec<&Path> = view
        .private
        .iter()
        .map(PathBuf::as_path)
        .filter(is_exposed)
        .collect();

    // Outer paths are mounted first, so that the rule for the innermost path wins.
    let mut paths = [shown.as_slice(), &covered].concat();
    paths.sort();
    paths.dedup();
    for (index, &path) in paths.iter().enumerate() {
        if !shown.contains(&path) {
            command.arg("--tmpfs").arg(path);
            continue;
        }
        // Left to itself, bubblewrap would make the parent folders readable only by their owner.
        let is_made = |folder: &&Path| folder.parent().is_none() || paths[..index].contains(folder);
        let mut way: Vec<&Path> = path
            .ancestors()
            .skip(1)
            .take_while(|folder| !is_made(folder))
            .collect();
        while let Some(folder) = way.pop() {
            command.arg("--dir").arg(folder);
        }
        let target = match view.links.iter().find(|(link, _)| link == path) {
            Some((_, target)) => Some(target.clone()),
            None => path
                .read_link()
                .ok()
                .filter(|_| SYSTEM.map(Path::new).contains(&path)),
        };
        match target {
            Some(target) => command.arg("--symlink").arg(target).arg(path),
            None => command.arg("--ro-bind-try").arg(path).arg(path),
        };
    }
    for path in covered {
        command.arg("--remount-ro").arg(path);
    }
}

/// Root is exempt from the limit on tasks, so its entries run as nobody. That happens inside,
/// once an interpreter under root's home is mounted. The new user namespace gives each sandbox a
/// count of its own.
fn as_nobody() -> Option<(Vec<&'static str>, Vec<OsString>)> {
    #[cfg(unix)]
    if !rustix::process::getuid().is_root() {
        return None;
    }
    let mut wrappers = vec![system_tool("setpriv")?.into_os_string()];
    let nobody = [
        "--reuid=65534",
        "--regid=65534",
        "--clear-groups",
        "--inh-caps=-all",
    ];
    wrappers.extend(nobody.map(OsString::from));
    wrappers.extend([system_tool("unshare")?.into_os_string(), "--user".into()]);
    Some((
        vec!["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"],
        wrappers,
    ))
}

/// A program that can be reached from inside the sandbox.
fn system_tool(name: &str) -> Option<PathBuf> {
    let usual = ["/usr/bin", "/bin"].map(|folder| Path::new(folder).join(name));
    let found = usual
        .into_iter()
        .chain(which::which_all(name).into_iter().flatten());
    found
        .filter_map(|path| path.canonicalize().ok())
        .find(|path| is_system(path))
}
