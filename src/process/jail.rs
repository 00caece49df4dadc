//! Confines someone else's program with Landlock and seccomp, which Linux offers to every user.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
    RulesetCreated, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use seccompiler::SeccompCmpOp::{MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter, SeccompRule,
};

use super::reaper::Reaper;

/// An older kernel enforces as much of it as it can.
const NEWEST: ABI = ABI::V10;
/// The variables by which programs find their language, their tools and their libraries.
const VARIABLES: &str = "PATH LANG LC_ALL LC_CTYPE TZ LD_LIBRARY_PATH JAVA_HOME CLASSPATH NODE_PATH \
    PYTHONPATH PYTHONUSERBASE PYENV_VERSION VIRTUAL_ENV CONDA_PREFIX DOTNET_ROOT RUSTUP_HOME";
/// Where tools look unless a variable says otherwise. The program gets another home.
const IN_HOME: [(&str, &str); 2] = [("PYTHONUSERBASE", ".local"), ("RUSTUP_HOME", ".rustup")];

pub struct Jail {
    rules: RulesetCreated,
    home: PathBuf,
}

impl Jail {
    /// What this system cannot keep a program from doing. `None` if it cannot confine one at all.
    pub fn gaps() -> Option<Vec<&'static str>> {
        let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        let gaps = [
            ("empty your files", strict().handle_access(AccessFs::Truncate)),
            ("use TCP", strict().handle_access(AccessNet::ConnectTcp)),
            ("use UDP", strict().handle_access(AccessNet::ConnectSendUdp)),
            ("use local sockets", strict().handle_access(AccessFs::ResolveUnix)),
            ("signal other processes", strict().scope(Scope::Signal)),
        ];
        strict().handle_access(AccessFs::ReadFile).ok()?;
        Some(gaps.into_iter().filter(|(_, rule)| rule.is_err()).map(|(gap, _)| gap).collect())
    }

    /// The program may write in `folder` and `home`, and may read all but what is `hidden`.
    pub fn new(folder: &Path, home: PathBuf, hidden: &[PathBuf]) -> Result<Self> {
        let mut readable = Vec::new();
        let hidden = Vec::from_iter(hidden.iter().filter_map(|path| real_path(path)));
        find_readable("/".into(), &hidden, &mut readable);
        let writable = AccessFs::from_all(NEWEST) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
        let rules = Ruleset::default()
            .handle_access(AccessFs::from_all(NEWEST))?
            .handle_access(AccessNet::from_all(NEWEST))?
            .scope(Scope::from_all(NEWEST))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(NEWEST)))?
            .add_rules(path_beneath_rules([folder, &home, Path::new("/dev/null")], writable))?;
        Ok(Self { rules, home })
    }

    /// The rules bind the calling thread and its children, so a thread of its own starts the program.
    pub(super) fn spawn(&self, mut command: Command) -> Result<Reaper> {
        for (name, _) in env::vars_os() {
            if !VARIABLES.split(' ').any(|kept| name == kept)
                && command.get_envs().all(|(set, _)| set != name)
            {
                command.env_remove(name);
            }
        }
        for (name, folder) in IN_HOME.into_iter().filter(|(name, _)| env::var_os(name).is_none()) {
            command.env(name, env::home_dir().unwrap_or_default().join(folder));
        }
        command.envs([("HOME", &self.home), ("TMPDIR", &self.home)]);
        let confined = || {
            self.rules.try_clone()?.restrict_self().context("cannot confine it")?;
            filter_system_calls().context("cannot confine it")?;
            Reaper::spawn(command)
        };
        std::thread::scope(|scope| scope.spawn(confined).join()).expect("it does not panic")
    }
}

/// Landlock guards neither the permissions of a file nor the limits of a process. By lowering those,
/// a program could stop a rival that belongs to the same account.
fn filter_system_calls() -> Result<()> {
    const SYS_FCHMODAT2: i64 = 452;
    const SYS_SETXATTRAT: i64 = 463;
    let rule = |argument, test, value| {
        let condition = SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value)?;
        SeccompRule::new(vec![condition])
    };
    // A filter cannot see the path. A compiler must still be able to make its output executable, so
    // only a mode that denies the owner something is ignored.
    let mut ignored = BTreeMap::new();
    for (call, mode) in [
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_chmod, 1),
        (libc::SYS_fchmod, 1),
        (libc::SYS_fchmodat, 2),
        (SYS_FCHMODAT2, 2),
    ] {
        let lacks = |right| rule(mode, MaskedEq(right), 0);
        ignored.insert(call, vec![lacks(0o400)?, lacks(0o200)?, lacks(0o100)?]);
    }
    // An access control list is an attribute that sets the mode too, and io_uring can set attributes.
    let setters = [libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr, SYS_SETXATTRAT];
    let mut refused = BTreeMap::from(setters.map(|call| (call, Vec::new())));
    refused.insert(libc::SYS_io_uring_setup, Vec::new());
    // A process names itself as 0.
    refused.insert(libc::SYS_prlimit64, vec![rule(0, Ne, 0)?]);
    for (calls, error) in [(ignored, 0), (refused, libc::ENOTSUP)] {
        let (action, processor) =
            (SeccompAction::Errno(error as u32), env::consts::ARCH.try_into()?);
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, action, processor)?;
        seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?;
    }
    Ok(())
}

/// Rules can only allow. So to hide a path, this allows each of its siblings and those of its ancestors.
fn find_readable(path: PathBuf, hidden: &[PathBuf], readable: &mut Vec<PathBuf>) {
    // A rule for a link would allow its target, which may be hidden.
    if path.is_symlink() || hidden.contains(&path) {
        return;
    }
    if !hidden.iter().any(|hidden| hidden.starts_with(&path)) {
        return readable.push(path);
    }
    for entry in path.read_dir().into_iter().flatten().flatten() {
        find_readable(entry.path(), hidden, readable);
    }
}

/// The path without links, even if its last parts do not exist yet.
fn real_path(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.canonicalize().ok().or_else(|| Some(real_path(path.parent()?)?.join(path.file_name()?)))
}
