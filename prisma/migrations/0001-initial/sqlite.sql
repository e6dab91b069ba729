-- CreateTable
CREATE TABLE "Installation" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "changeCount" INTEGER NOT NULL DEFAULT 0
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "isAdmin" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "userId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "password" TEXT,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" DATETIME,
    "refreshTokenExpiresAt" DATETIME,
    "scope" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Project" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "isSample" BOOLEAN NOT NULL DEFAULT false,
    "settings" JSONB NOT NULL,
    "changeCount" INTEGER NOT NULL DEFAULT 0,
    "lastEntryNumber" INTEGER NOT NULL DEFAULT 0,
    "lastIssueNumber" INTEGER NOT NULL DEFAULT 0,
    "lastProposalNumber" INTEGER NOT NULL DEFAULT 0,
    "repositoryPath" TEXT,
    "repositoryUrl" TEXT,
    "repositoryBranch" TEXT,
    "repositorySyncedAt" DATETIME,
    "knowledgeStamp" TEXT,
    "knowledgeProblems" JSONB,
    "embeddingUntil" DATETIME,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "Membership" (
    "projectId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,

    PRIMARY KEY ("projectId", "userId"),
    CONSTRAINT "Membership_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Membership_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Collection" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "isDefault" BOOLEAN NOT NULL DEFAULT false,
    "cap" INTEGER,
    CONSTRAINT "Collection_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Entry" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "collectionId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "changedAt" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "appliesWhen" TEXT NOT NULL,
    "guidance" TEXT NOT NULL,
    "signature" TEXT NOT NULL,
    "snippet" TEXT NOT NULL,
    "category" TEXT NOT NULL,
    "keywords" JSONB NOT NULL,
    "files" JSONB NOT NULL,
    "validityScope" TEXT NOT NULL,
    "invalidatedWhen" TEXT NOT NULL,
    "conditions" JSONB NOT NULL,
    "derived" JSONB NOT NULL,
    "sourceFormat" TEXT,
    "sourceId" TEXT,
    "sourceIssue" TEXT,
    "sourceTrack" TEXT,
    "learnedFrom" TEXT,
    "source" TEXT,
    "fingerprint" TEXT,
    "conversationId" TEXT,
    "confidence" INTEGER NOT NULL,
    "timesApplied" INTEGER NOT NULL,
    "retention" REAL NOT NULL,
    "validity" TEXT NOT NULL DEFAULT 'valid',
    "unverifiedReason" TEXT,
    "unverifiedBy" TEXT,
    "isChecked" BOOLEAN NOT NULL DEFAULT false,
    "baseCommit" TEXT,
    "missingFiles" JSONB NOT NULL,
    "comparedVersion" INTEGER NOT NULL DEFAULT 0,
    "lastVerified" DATETIME,
    "status" TEXT NOT NULL DEFAULT 'active',
    "archiveReason" TEXT,
    "archivedAt" DATETIME,
    "successorId" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Entry_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Entry_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Entry_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Entry_successorId_fkey" FOREIGN KEY ("successorId") REFERENCES "Entry" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "EntryKeyword" (
    "entryId" TEXT NOT NULL,
    "keyword" TEXT NOT NULL,

    PRIMARY KEY ("entryId", "keyword"),
    CONSTRAINT "EntryKeyword_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Revision" (
    "entryId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "action" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "snapshot" JSONB NOT NULL,
    "mergeId" TEXT,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,

    PRIMARY KEY ("entryId", "version"),
    CONSTRAINT "Revision_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Revision_mergeId_fkey" FOREIGN KEY ("mergeId") REFERENCES "Merge" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Merge" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "survivorId" TEXT NOT NULL,
    "mergedIn" INTEGER NOT NULL,
    "undoneIn" INTEGER,
    "record" JSONB NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "undoneAt" DATETIME,
    CONSTRAINT "Merge_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Merge_survivorId_fkey" FOREIGN KEY ("survivorId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Duplicate" (
    "firstId" TEXT NOT NULL,
    "secondId" TEXT NOT NULL,
    "score" REAL NOT NULL,
    "isDismissed" BOOLEAN NOT NULL DEFAULT false,

    PRIMARY KEY ("firstId", "secondId"),
    CONSTRAINT "Duplicate_firstId_fkey" FOREIGN KEY ("firstId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Duplicate_secondId_fkey" FOREIGN KEY ("secondId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Artifact" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "entryId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "content" BLOB NOT NULL,
    "size" INTEGER NOT NULL,
    "addedIn" INTEGER NOT NULL,
    "removedIn" INTEGER,
    CONSTRAINT "Artifact_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ConfidenceEvent" (
    "entryId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "event" TEXT NOT NULL,
    "before" INTEGER,
    "after" INTEGER NOT NULL,
    "usesAdded" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "occasion" TEXT,
    "causedArchive" BOOLEAN NOT NULL DEFAULT false,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,

    PRIMARY KEY ("entryId", "position"),
    CONSTRAINT "ConfidenceEvent_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Proposal" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "action" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'waiting',
    "origin" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "draft" JSONB NOT NULL,
    "evidence" JSONB NOT NULL,
    "contentHash" TEXT NOT NULL,
    "collectionId" TEXT NOT NULL,
    "conversationId" TEXT,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "deciderId" TEXT,
    "deciderName" TEXT,
    "decisionReason" TEXT,
    "decidedAt" DATETIME,
    "snoozedUntil" DATETIME,
    "entryId" TEXT,
    "mergeId" TEXT,
    "replacedById" TEXT,
    CONSTRAINT "Proposal_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Proposal_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Proposal_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Proposal_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Proposal_replacedById_fkey" FOREIGN KEY ("replacedById") REFERENCES "Proposal" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ProposalArtifact" (
    "proposalId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "content" BLOB NOT NULL,

    PRIMARY KEY ("proposalId", "path"),
    CONSTRAINT "ProposalArtifact_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ProposalComment" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "proposalId" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "ProposalComment_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Refusal" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "proposalId" TEXT,
    CONSTRAINT "Refusal_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Refusal_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ProposalTarget" (
    "proposalId" TEXT NOT NULL,
    "entryId" TEXT NOT NULL,
    "baseVersion" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,

    PRIMARY KEY ("proposalId", "entryId"),
    CONSTRAINT "ProposalTarget_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ProposalTarget_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Conversation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "turns" JSONB NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Conversation_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Issue" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "foldedKey" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "changedAt" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "resolution" TEXT NOT NULL,
    "labels" JSONB NOT NULL,
    "parentKey" TEXT,
    "dependencies" JSONB NOT NULL,
    "sourceFormat" TEXT,
    "sourceId" TEXT,
    "editedFields" JSONB NOT NULL,
    "planPath" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    "closedAt" DATETIME,
    CONSTRAINT "Issue_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "IssueLabel" (
    "issueId" TEXT NOT NULL,
    "label" TEXT NOT NULL,

    PRIMARY KEY ("issueId", "label"),
    CONSTRAINT "IssueLabel_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "IssueComment" (
    "issueId" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "author" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "original" JSONB NOT NULL,
    "createdAt" DATETIME NOT NULL,

    PRIMARY KEY ("issueId", "sourceId"),
    CONSTRAINT "IssueComment_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Publication" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "issueId" TEXT NOT NULL,
    "issueVersion" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "ranker" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "fullReport" TEXT,
    "splice" JSONB NOT NULL,
    "adjustments" JSONB NOT NULL,
    "ownTextHash" TEXT NOT NULL,
    "outdatedAt" DATETIME,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "revertedAt" DATETIME,
    CONSTRAINT "Publication_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "PublishedEntry" (
    "publicationId" TEXT NOT NULL,
    "entryId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,

    PRIMARY KEY ("publicationId", "entryId"),
    CONSTRAINT "PublishedEntry_publicationId_fkey" FOREIGN KEY ("publicationId") REFERENCES "Publication" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "PublishedEntry_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Embedding" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "textHash" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "vector" BLOB NOT NULL,
    "changedAt" INTEGER NOT NULL,
    CONSTRAINT "Embedding_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Judgement" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "issueId" TEXT NOT NULL,
    "hitEntryId" TEXT,
    "hitIssueId" TEXT,
    "isRelevant" BOOLEAN NOT NULL,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Judgement_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Judgement_hitEntryId_fkey" FOREIGN KEY ("hitEntryId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Judgement_hitIssueId_fkey" FOREIGN KEY ("hitIssueId") REFERENCES "Issue" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SourceRecord" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "store" TEXT NOT NULL,
    "identity" TEXT NOT NULL,
    "marks" JSONB NOT NULL,
    "original" TEXT NOT NULL,
    "attachments" JSONB,
    "entryId" TEXT,
    "issueId" TEXT,
    "proposalId" TEXT,
    "importedAt" DATETIME NOT NULL,
    CONSTRAINT "SourceRecord_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "SourceRecord_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "SourceRecord_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "SourceRecord_proposalId_fkey" FOREIGN KEY ("proposalId") REFERENCES "Proposal" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SourceStore" (
    "projectId" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "frame" TEXT NOT NULL,
    "changedAt" DATETIME NOT NULL,

    PRIMARY KEY ("projectId", "format", "path"),
    CONSTRAINT "SourceStore_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RepositoryFile" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,
    "changedAt" INTEGER NOT NULL,
    CONSTRAINT "RepositoryFile_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Tombstone" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "changedAt" INTEGER NOT NULL,
    "entryNumber" INTEGER,
    CONSTRAINT "Tombstone_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Activity" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "subject" TEXT,
    "detail" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Activity_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Job" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "subject" TEXT NOT NULL DEFAULT '',
    "status" TEXT NOT NULL,
    "turn" INTEGER NOT NULL DEFAULT 0,
    "dueAt" DATETIME,
    "error" TEXT,
    "finishedAt" DATETIME,
    CONSTRAINT "Job_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

-- CreateIndex
CREATE UNIQUE INDEX "Project_key_key" ON "Project"("key");

-- CreateIndex
CREATE INDEX "Membership_userId_idx" ON "Membership"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Collection_projectId_name_key" ON "Collection"("projectId", "name");

-- CreateIndex
CREATE INDEX "Entry_projectId_changedAt_id_idx" ON "Entry"("projectId", "changedAt", "id");

-- CreateIndex
CREATE INDEX "Entry_projectId_status_updatedAt_idx" ON "Entry"("projectId", "status", "updatedAt");

-- CreateIndex
CREATE INDEX "Entry_collectionId_idx" ON "Entry"("collectionId");

-- CreateIndex
CREATE INDEX "Entry_conversationId_idx" ON "Entry"("conversationId");

-- CreateIndex
CREATE INDEX "Entry_successorId_idx" ON "Entry"("successorId");

-- CreateIndex
CREATE UNIQUE INDEX "Entry_projectId_number_key" ON "Entry"("projectId", "number");

-- CreateIndex
CREATE INDEX "EntryKeyword_keyword_idx" ON "EntryKeyword"("keyword");

-- CreateIndex
CREATE INDEX "Revision_mergeId_idx" ON "Revision"("mergeId");

-- CreateIndex
CREATE INDEX "Merge_projectId_idx" ON "Merge"("projectId");

-- CreateIndex
CREATE INDEX "Merge_survivorId_idx" ON "Merge"("survivorId");

-- CreateIndex
CREATE INDEX "Duplicate_secondId_idx" ON "Duplicate"("secondId");

-- CreateIndex
CREATE UNIQUE INDEX "Artifact_entryId_path_addedIn_key" ON "Artifact"("entryId", "path", "addedIn");

-- CreateIndex
CREATE INDEX "ConfidenceEvent_event_createdAt_idx" ON "ConfidenceEvent"("event", "createdAt");

-- CreateIndex
CREATE INDEX "Proposal_replacedById_idx" ON "Proposal"("replacedById");

-- CreateIndex
CREATE INDEX "Proposal_projectId_status_number_idx" ON "Proposal"("projectId", "status", "number");

-- CreateIndex
CREATE INDEX "Proposal_projectId_contentHash_idx" ON "Proposal"("projectId", "contentHash");

-- CreateIndex
CREATE INDEX "Proposal_entryId_idx" ON "Proposal"("entryId");

-- CreateIndex
CREATE UNIQUE INDEX "Proposal_projectId_number_key" ON "Proposal"("projectId", "number");

-- CreateIndex
CREATE INDEX "ProposalComment_proposalId_idx" ON "ProposalComment"("proposalId");

-- CreateIndex
CREATE INDEX "Refusal_projectId_hash_idx" ON "Refusal"("projectId", "hash");

-- CreateIndex
CREATE INDEX "Refusal_proposalId_idx" ON "Refusal"("proposalId");

-- CreateIndex
CREATE INDEX "ProposalTarget_entryId_idx" ON "ProposalTarget"("entryId");

-- CreateIndex
CREATE UNIQUE INDEX "Conversation_projectId_format_sourceId_key" ON "Conversation"("projectId", "format", "sourceId");

-- CreateIndex
CREATE INDEX "Issue_projectId_changedAt_id_idx" ON "Issue"("projectId", "changedAt", "id");

-- CreateIndex
CREATE INDEX "Issue_projectId_state_createdAt_idx" ON "Issue"("projectId", "state", "createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "Issue_projectId_foldedKey_key" ON "Issue"("projectId", "foldedKey");

-- CreateIndex
CREATE INDEX "IssueLabel_label_idx" ON "IssueLabel"("label");

-- CreateIndex
CREATE INDEX "Publication_issueId_kind_status_idx" ON "Publication"("issueId", "kind", "status");

-- CreateIndex
CREATE INDEX "PublishedEntry_entryId_idx" ON "PublishedEntry"("entryId");

-- CreateIndex
CREATE INDEX "Embedding_projectId_model_changedAt_id_idx" ON "Embedding"("projectId", "model", "changedAt", "id");

-- CreateIndex
CREATE INDEX "Embedding_ownerId_idx" ON "Embedding"("ownerId");

-- CreateIndex
CREATE UNIQUE INDEX "Embedding_projectId_model_textHash_key" ON "Embedding"("projectId", "model", "textHash");

-- CreateIndex
CREATE INDEX "Judgement_hitEntryId_idx" ON "Judgement"("hitEntryId");

-- CreateIndex
CREATE INDEX "Judgement_hitIssueId_idx" ON "Judgement"("hitIssueId");

-- CreateIndex
CREATE UNIQUE INDEX "Judgement_issueId_hitEntryId_key" ON "Judgement"("issueId", "hitEntryId");

-- CreateIndex
CREATE UNIQUE INDEX "Judgement_issueId_hitIssueId_key" ON "Judgement"("issueId", "hitIssueId");

-- CreateIndex
CREATE UNIQUE INDEX "SourceRecord_issueId_key" ON "SourceRecord"("issueId");

-- CreateIndex
CREATE INDEX "SourceRecord_proposalId_idx" ON "SourceRecord"("proposalId");

-- CreateIndex
CREATE INDEX "SourceRecord_entryId_idx" ON "SourceRecord"("entryId");

-- CreateIndex
CREATE INDEX "SourceRecord_projectId_identity_idx" ON "SourceRecord"("projectId", "identity");

-- CreateIndex
CREATE INDEX "RepositoryFile_projectId_changedAt_id_idx" ON "RepositoryFile"("projectId", "changedAt", "id");

-- CreateIndex
CREATE UNIQUE INDEX "RepositoryFile_projectId_path_key" ON "RepositoryFile"("projectId", "path");

-- CreateIndex
CREATE INDEX "Tombstone_projectId_changedAt_id_idx" ON "Tombstone"("projectId", "changedAt", "id");

-- CreateIndex
CREATE INDEX "Activity_projectId_createdAt_idx" ON "Activity"("projectId", "createdAt");

-- CreateIndex
CREATE INDEX "Job_dueAt_idx" ON "Job"("dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Job_projectId_kind_subject_key" ON "Job"("projectId", "kind", "subject");
