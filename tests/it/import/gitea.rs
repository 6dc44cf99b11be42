//! Gitea.
